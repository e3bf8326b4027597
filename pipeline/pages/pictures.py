"""One puzzle or solution as an SVG or a PNG, for a newspaper or a web page."""

import io

from pipeline.pages.canvas.pdf import Pdf
from pipeline.pages.canvas.surface import CENTRE, Box, Surface
from pipeline.pages.canvas.svg import Svg
from pipeline.pages.grid.drawing import GridDrawing, extent_of
from pipeline.pages.grid.rules import has_extra_rules, rules_of
from pipeline.pages.solved import SolvedPuzzle
from pipeline.pages.style import Style
from pipeline.pages.titles import title_of
from pipeline.pages.type.prose import Paragraph
from pipeline.sudoku.variant import Variant

_CELL = 32
_BORDER = 2
_DOTS_PER_INCH = 300


def default_pixels(variant: Variant) -> int:
    return max(1200, round(48 * extent_of(variant).width))


class Picture:
    """The bare grid. A puzzle with rules beyond the usual ones has them written below."""

    def __init__(
        self, variant: Variant, symbols: tuple[str, ...], style: Style, *, solution: bool
    ) -> None:
        self._title = f"{title_of(variant)} {'solution' if solution else 'puzzle'}"
        width = _CELL * extent_of(variant).width
        self._grid = GridDrawing(variant, symbols, width, style)
        self._is_solution = solution
        is_known = solution or not has_extra_rules(variant)
        rules = "" if is_known else rules_of(variant, symbols, style.tint)
        scale = max(_CELL * variant.size, width * 0.6)
        self._rules = Paragraph(rules, style.regular(scale / 30), width).balanced()
        self._rules_top = _BORDER + self._grid.height + (scale / 50 if rules else 0)
        self._width = width + 2 * _BORDER
        self._height = self._rules_top + self._rules.height + _BORDER

    def svg(self, solved: SolvedPuzzle, pixels: int) -> bytes:
        svg = Svg()
        self._draw(svg, solved)
        return svg.document(f"{self._title}, {solved.band}", self._width, self._height, pixels)

    def png(self, solved: SolvedPuzzle, pixels: int) -> bytes:
        """The picture as a one-page PDF, rendered."""
        import pypdfium2  # Slow to load, and nothing else needs it.

        drawing, png = io.BytesIO(), io.BytesIO()
        pdf = Pdf(drawing, self._width, self._height)
        self._draw(page := pdf.new_page(), solved)
        pdf.add_page(page)
        pdf.finish()
        with pypdfium2.PdfDocument(drawing.getvalue()) as document:
            # PDFium rounds the size up, so aim just under it.
            bitmap = document[0].render(scale=(pixels - 0.01) / self._width, grayscale=True)
            bitmap.to_pil().save(png, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
        return png.getvalue()

    def _draw(self, surface: Surface, solved: SolvedPuzzle) -> None:
        solution = solved.solution if self._is_solution else None
        self._grid.draw_puzzle(surface, solved.puzzle, _BORDER, _BORDER, solution)
        self._rules.draw(surface, Box(_BORDER, self._rules_top, self._grid.width, 0), CENTRE)
