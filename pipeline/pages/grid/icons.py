"""Symbols that are drawn and not written, for children: plain shapes, or a user's pictures."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, radians, sin

from pipeline.pages.canvas.surface import Box, Frame, Path, Point, Surface
from pipeline.pages.style import Style
from pipeline.sudoku.symbols import Symbols


class Icon(str, ABC):
    """It stands wherever a symbol may. Its text only tells it from the others, and is not shown."""

    @abstractmethod
    def draw(self, surface: Surface, box: Box, style: Style, bold: bool) -> None:
        """As large as a square box allows."""


def are_icons(symbols: Sequence[str]) -> bool:
    return isinstance(symbols[0], Icon)


@dataclass(frozen=True)
class IconStamp:
    """An icon at one size."""

    icon: Icon
    side: float
    style: Style
    bold: bool = False

    def draw(self, surface: Surface) -> None:
        self.icon.draw(surface, Box(0, 0, self.side, self.side), self.style, self.bold)


class SymbolKey:
    """The icons in a row, centred, for a rule that asks for each of them once."""

    def __init__(self, symbols: Sequence[str], width: float, style: Style, side: float) -> None:
        self._icons = [symbol for symbol in symbols if isinstance(symbol, Icon)]
        self._style = style
        self.height = min(side, width / len(symbols) / 1.5) if self._icons else 0

    def draw(self, surface: Surface, box: Box) -> None:
        step = self.height * 1.5
        left = box.centre - (step * (len(self._icons) - 1) + self.height) / 2
        for place, icon in enumerate(self._icons):
            surface.stamp(IconStamp(icon, self.height, self._style), left + place * step, box.top)


class Shape(Icon):
    def draw(self, surface: Surface, box: Box, style: Style, bold: bool) -> None:
        pen, outline = style.pen(box.width / 14), _OUTLINES[self]
        frame = Frame(box.centre, box.top + box.height / 2, (box.width - pen.width) / 2)
        surface.paths([[*outline, outline[0]]], pen, frame)


def _arc(middle: Point, radius: float, start: int, end: int) -> list[Point]:
    """Angles are in degrees, clockwise from the top."""
    angles = (radians(start + (end - start) * step / 48) for step in range(49))
    return [(middle[0] + radius * sin(a), middle[1] - radius * cos(a)) for a in angles]


def _mirrored(right_half: Path) -> Path:
    return [*right_half, *((-x, y) for x, y in reversed(right_half) if x)]


# Around the origin, and within 1 of it. The easiest to draw and to tell apart come first.
_OUTLINES: dict[str, Path] = {
    "circle": _arc((0, 0), 0.9, 0, 360),
    "triangle": _mirrored([(0, -0.88), (0.97, 0.8)]),
    "square": _mirrored([(0.8, -0.8), (0.8, 0.8)]),
    "heart": _mirrored([*_arc((0.46, -0.36), 0.5, -66, 132), (0, 0.92)]),
    "star": [
        (reach * sin(radians(36 * point)), 0.09 - reach * cos(radians(36 * point)))
        for point, reach in enumerate([1.05, 0.46] * 5)
    ],
    "moon": [*_arc((0.15, 0), 0.95, 32, -212), *_arc((0.65, 0), 0.8, 180, 360)],
    "cross": _mirrored(
        [(0.3, -0.92), (0.3, -0.3), (0.92, -0.3), (0.92, 0.3), (0.3, 0.3), (0.3, 0.92)]
    ),
    "diamond": _mirrored([(0, -1), (0.66, 0), (0, 1)]),
    "arrow": _mirrored([(0, -0.97), (0.8, -0.05), (0.3, -0.05), (0.3, 0.92)]),
}
SHAPES = Symbols("shapes", tuple(map(Shape, _OUTLINES)))
