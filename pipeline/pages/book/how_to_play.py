"""A book's page of rules for one variant, with a worked example. Many rules take more pages."""

from collections.abc import Collection
from typing import NamedTuple

from pipeline.pages.book.contents import Run
from pipeline.pages.book.display import below_heading, draw_heading
from pipeline.pages.book.example import on_first_grid, worked_example
from pipeline.pages.book.figure import Figure
from pipeline.pages.canvas.surface import Box, Surface
from pipeline.pages.grid.rules import further_rules, noun_for, tips_for, unit_rules, worded
from pipeline.pages.style import Style
from pipeline.pages.titles import title_of
from pipeline.pages.type.prose import Paragraph

_TIPS = (
    "Take one {noun} at a time, and look for a row, column or box where it has only one place "
    "left.",
    "Start where the grid is fullest, and ask which {noun}s are missing there.",
    "In harder puzzles, pencil each cell's possible {noun}s in small, and cross them out as you "
    "go.",
)


class _Placed(NamedTuple):
    part: Paragraph | Figure
    top: float


class HowToPlay:
    """Laid out for areas of this size. The example's solution is none of the `answers`."""

    def __init__(
        self, run: Run, answers: Collection[str], area: Box, style: Style, with_tips: bool
    ) -> None:
        self._run, self._answers, self._style = run, answers, style
        self._size = size = min(style.text_size * 1.1, area.width / 22)
        self._body = self._rest = below_heading(area, style)
        self._pages: list[list[_Placed]] = [[]]
        variant, symbols = run.variant, run.symbols
        no_repeats = f"No {noun_for(symbols)} may repeat in any of them."
        for text, type in (
            (title_of(variant), style.bold(size * 1.25)),
            (f"{unit_rules(variant, symbols, style.tint)} {no_repeats}", style.regular(size)),
            *((rule, style.regular(size)) for rule in further_rules(variant, symbols)),
            ("Each puzzle has exactly one solution.", style.regular(size)),
        ):
            paragraph = Paragraph(text, type, area.width)
            if paragraph.height > self._rest.height and self._pages[-1]:
                self._turn_page()
            self._add(paragraph, after=size * 0.6)
        figure = self._figure(self._rest)
        # Only further rules are worth a page for their example alone.
        if not figure and variant.words and (figure := self._figure(self._body)):
            self._turn_page()
        if figure:
            self._add(figure)
            if tips := tips_for(variant):
                self._add_tips(tips, least=1)
            elif with_tips:
                self._add_tips(list(_TIPS), least=len(_TIPS))

    def __len__(self) -> int:
        return len(self._pages)

    def draw(self, page: int, surface: Surface, area: Box) -> None:
        draw_heading(surface, area, self._style, "How to play")
        for part, top in self._pages[page]:
            part.draw(surface, area._replace(top=top))

    def _turn_page(self) -> None:
        self._pages.append([])
        self._rest = self._body

    def _add(self, part: Paragraph | Figure, before: float = 0, after: float = 0) -> None:
        self._pages[-1].append(_Placed(part, self._rest.top + before))
        self._rest = self._rest.trimmed(top=before + part.height + after)

    def _figure(self, box: Box) -> Figure | None:
        """The whole board, or else one of its grids, if either could be read."""
        model = self._run.puzzles[-1]
        models = {"An example": model}
        if model.puzzle.variant.board.has_several_grids:
            models["One grid on its own"] = on_first_grid(model)
        for title, shown in models.items():
            if example := worked_example(shown, self._answers):
                figure = Figure(example, title, self._run.symbols, box, self._style, self._size)
                if figure.fits:
                    return figure
        return None

    def _add_tips(self, tips: list[str], least: int) -> None:
        """As many as the page has room for, if that is enough."""
        style, size, width = self._style, self._size, self._rest.width
        paragraphs = [Paragraph("If you are stuck", style.bold(size * 1.1), width)]
        paragraphs += (
            Paragraph(worded(t, self._run.symbols), style.regular(size), width) for t in tips
        )
        while paragraphs and sum(p.height + size * 0.5 for p in paragraphs) > self._rest.height:
            paragraphs.pop()
        if len(paragraphs) > least:
            for paragraph in paragraphs:
                self._add(paragraph, before=size * 0.5)
