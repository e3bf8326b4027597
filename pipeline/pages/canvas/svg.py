"""Drawing in an SVG. Text stays text, and in a file of its own its font travels with it."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from xml.sax.saxutils import escape

from pipeline.pages.canvas.surface import (
    CENTRE,
    LEFT,
    POINTS,
    RIGHT,
    WHITE,
    Box,
    Frame,
    Path,
    Pen,
    Point,
    Stamp,
    Type,
)
from pipeline.pages.type.metrics import Metrics
from pipeline.sudoku.board import ALPHABET, BLANK

_ANCHORS = {LEFT: "start", CENTRE: "middle", RIGHT: "end"}


class Svg:
    def __init__(self, ink: str | None = None) -> None:
        """With an `ink`, greys are tints of that colour."""
        self._ink = ink
        self._elements: list[str] = []
        self._characters: dict[Metrics, set[str]] = defaultdict(set)

    def document(self, title: str, width: float, height: float, pixels: int) -> bytes:
        faces = "".join(self._font_face(font) for font in self._characters)
        body = "\n".join(self._elements)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2f} {height:.2f}" '
            f'width="{pixels}" height="{round(pixels * height / width)}" role="img">\n'
            f"<title>{escape(title)}</title>\n<style>{faces}</style>\n"
            f'<rect width="100%" height="100%" fill="#fff"/>\n{body}\n</svg>\n'
        ).encode()

    def element(self, width: float, height: float) -> str:
        """For a place within a page, which brings the fonts and the background."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
            f'width="{width:g}" height="{height:g}">{"".join(self._elements)}</svg>'
        )

    @contextmanager
    def group(self, attributes: str) -> Iterator[None]:
        self._elements.append(f"<g {attributes}>")
        yield
        self._elements.append("</g>")

    @contextmanager
    def on_paper(self, box: Box) -> Iterator[None]:
        """Within this, the box is white and greys are true, whatever the ink."""
        ink, self._ink = self._ink, None
        self.shade([box], WHITE)
        yield
        self._ink = ink

    def lines(self, ends: Sequence[float], pen: Pen, frame: Frame = POINTS) -> None:
        if not ends:
            return
        points = [_point(x, y, frame) for x, y in zip(ends[::2], ends[1::2], strict=True)]
        path = "M%sL%s" * (len(points) // 2) % tuple(points)
        self._elements.append(f'<path d="{path}" fill="none" {self._stroke(pen, "square")}/>')

    def paths(self, paths: Sequence[Path], pen: Pen, frame: Frame) -> None:
        if path := "".join("M" + "L".join(_point(*at, frame) for at in path) for path in paths):
            stroke = f'{self._stroke(pen, "round")} stroke-linejoin="round"'
            self._elements.append(f'<path d="{path}" fill="none" {stroke}/>')

    def circles(
        self,
        middles: Sequence[Point],
        radius: float,
        frame: Frame,
        *,
        fill: float | None = None,
        pen: Pen | None = None,
    ) -> None:
        left, top, cell = frame
        paint = 'fill="none"' if fill is None else self._paint("fill", fill)
        with self.group(f"{paint} {self._stroke(pen, 'round')}" if pen else paint):
            self._elements += (
                f'<circle cx="{left + x * cell:.2f}" cy="{top + y * cell:.2f}" '
                f'r="{radius * cell:.2f}"/>'
                for x, y in middles
            )

    def shade(self, boxes: Sequence[Box], grey: float, frame: Frame = POINTS) -> None:
        path = "".join(
            f"M{_point(x, y, frame)}h{width * frame.cell:.2f}v{height * frame.cell:.2f}"
            f"h{-width * frame.cell:.2f}z"
            for x, y, width, height in boxes
        )
        if path:
            self._elements.append(f'<path d="{path}" {self._paint("fill", grey)}/>')

    def text(self, x: float, baseline: float, text: str, type: Type, align: float = LEFT) -> None:
        self._set([(x, baseline, text)], type, align)

    def texts(self, texts: Sequence[tuple[float, float, str]], type: Type, frame: Frame) -> None:
        left, top, cell = frame
        self._set([(left + x * cell, top + y * cell, text) for x, y, text in texts], type, LEFT)

    def cells(
        self, grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
    ) -> None:
        left, top, cell = frame
        label = dict(zip(ALPHABET, symbols, strict=False))
        self._characters[type.font].update(*symbols)  # One subset then serves every puzzle.
        texts = [
            (
                left + (n % columns + 0.5) * cell,
                type.baseline(top + (n // columns + 0.5) * cell),
                label[c],
            )
            for n, c in enumerate(grid)
            if c != BLANK
        ]
        self._set(texts, type, CENTRE)

    def stamp(self, stamp: Stamp, x: float, y: float) -> None:
        with self.group(f'transform="translate({x:.2f} {y:.2f})"'):
            stamp.draw(self)

    def turned(self, box: Box) -> AbstractContextManager[None]:
        return self.group(f'transform="translate({box.left:.2f} {box.bottom:.2f}) rotate(-90)"')

    def link(self, box: Box, page: int) -> None:
        """A picture has no other page to lead to."""

    def _set(self, texts: list[tuple[float, float, str]], type: Type, align: float) -> None:
        self._characters[type.font].update(*(text for _, _, text in texts))
        self._elements += [
            f'<g font-family="{_family(type.font)}, {type.font.name}, sans-serif" '
            f'font-weight="{type.font.weight}" font-size="{type.size:.2f}" '
            f'{self._paint("fill", type.grey)} text-anchor="{_ANCHORS[align]}">',
            *(f'<text x="{x:.2f}" y="{y:.2f}">{escape(text)}</text>' for x, y, text in texts),
            "</g>",
        ]

    def _stroke(self, pen: Pen, ends: str) -> str:
        dashes = " ".join(f"{length:.2f}" for length in pen.dashes)
        finish = f'stroke-dasharray="{dashes}"' if dashes else f'stroke-linecap="{ends}"'
        finish += f' stroke-dashoffset="{pen.phase:.2f}"' if pen.phase else ""
        return f'{self._paint("stroke", pen.grey)} stroke-width="{pen.width:.2f}" {finish}'

    def _paint(self, attribute: str, grey: float) -> str:
        if self._ink:
            return f'{attribute}="{self._ink}" {attribute}-opacity="{1 - grey:.2f}"'
        level = f"{round(grey * 255):02x}"
        return f'{attribute}="#{level * 3}"'

    def _font_face(self, font: Metrics) -> str:
        # These are slow to load, and an element of a page needs neither.
        from pipeline.pages.type.fonts import file_of
        from pipeline.pages.type.subsets import text_subset

        subset = text_subset(file_of(font), "".join(sorted(self._characters[font])))
        # With its range stated, a subset cannot hide another SVG's on the same web page.
        covered = ",".join(f"U+{ord(character):X}" for character in sorted(self._characters[font]))
        return (
            f"@font-face{{font-family:{_family(font)};font-weight:{font.weight};"
            f"unicode-range:{covered};src:url(data:font/ttf;base64,{b64encode(subset).decode()})}}"
        )


def _family(font: Metrics) -> str:
    return f"grid-{font.name}"


def _point(x: float, y: float, frame: Frame) -> str:
    return f"{frame.left + x * frame.cell:.2f} {frame.top + y * frame.cell:.2f}"
