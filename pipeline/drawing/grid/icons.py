"""Symbols that are drawn and not written, for children: plain shapes, or a user's pictures."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import cos, radians, sin

from pipeline.drawing.canvas.geometry import Box, Frame, Path, Point
from pipeline.drawing.canvas.inks import BLACK, WHITE
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.style import Style
from pipeline.sudoku.board import ALPHABET
from pipeline.sudoku.symbols import Symbols

ICON_SHARE = 0.7
"""An icon's side, as a share of its cell's side."""
_CLUE_GREY = 0.8


class SymbolRole(IntEnum):
    """Whether a symbol is a clue or an answer, which decides its weight or its fill."""

    CLUE = auto()
    BOLD_CLUE = auto()
    ANSWER = auto()


class Icon(str, ABC):
    """A symbol that is drawn. It is a string so as to stand wherever a symbol may.

    Its text only tells it from other icons, and is never shown.
    """

    @abstractmethod
    def draw(self, surface: Surface, box: Box, style: Style, role: SymbolRole) -> None:
        """Draws the icon as large as a square box allows."""

    def check(self, side: float, style: Style) -> None:
        """Raises RequestError if the icon cannot be printed at this size."""


def are_icons(symbols: Sequence[str]) -> bool:
    return isinstance(symbols[0], Icon)


@dataclass(frozen=True)
class IconStamp:
    """An icon at one size."""

    icon: Icon
    side: float
    style: Style
    role: SymbolRole = SymbolRole.CLUE

    def draw(self, surface: Surface) -> None:
        self.icon.draw(surface, Box(0, 0, self.side, self.side), self.style, self.role)


def draw_icons(
    surface: Surface, grid: str, columns: int, stamps: Sequence[IconStamp], frame: Frame
) -> None:
    """Draws a grid of icons, as `Surface.cells` draws a grid of symbols."""
    stamp_of = dict(zip(ALPHABET, stamps, strict=False))
    for place, symbol in enumerate(grid):
        if stamp := stamp_of.get(symbol):
            (row, column), inset = divmod(place, columns), (frame.cell - stamp.side) / 2
            left, top = frame.left + column * frame.cell, frame.top + row * frame.cell
            surface.stamp(stamp, left + inset, top + inset)


def stamps_of(
    symbols: Sequence[str], side: float, style: Style, role: SymbolRole
) -> list[IconStamp]:
    """A stamp for each icon. The list is empty if the symbols are not icons."""
    return [IconStamp(icon, side, style, role) for icon in symbols if isinstance(icon, Icon)]


class SymbolKey:
    """The icons in a row, centred, for a rule that asks for each of them once."""

    def __init__(self, symbols: Sequence[str], width: float, style: Style, side: float) -> None:
        self.height = min(side, width / len(symbols) / 1.5) if are_icons(symbols) else 0
        self._stamps = (
            stamps_of(symbols, self.height, style, SymbolRole.CLUE) if self.height else []
        )

    def draw(self, surface: Surface, box: Box) -> None:
        step = self.height * 1.5
        left = box.centre - (step * (len(self._stamps) - 1) + self.height) / 2
        for place, stamp in enumerate(self._stamps):
            surface.stamp(stamp, left + place * step, box.top)


class ShapeIcon(Icon):
    """A plain shape, such as a star, named by its text."""

    def draw(self, surface: Surface, box: Box, style: Style, role: SymbolRole) -> None:
        pen = style.pen(box.width / 20 + 0.2)
        frame = Frame(box.centre, box.top + box.height / 2, (box.width - pen.width) / 2)
        plain = WHITE if style.black or role is SymbolRole.ANSWER else _CLUE_GREY
        surface.polygons(
            [_OUTLINES[self]], BLACK if role is SymbolRole.BOLD_CLUE else plain, frame, pen
        )


def _arc(middle: Point, radius: float, start: int, end: int) -> list[Point]:
    """Points along an arc. Angles are in degrees, clockwise from the top."""
    angles = (radians(start + (end - start) * step / 48) for step in range(49))
    return [(middle[0] + radius * sin(a), middle[1] - radius * cos(a)) for a in angles]


def _mirrored(right_half: Path) -> Path:
    return [*right_half, *((-x, y) for x, y in reversed(right_half) if x)]


# Each shape lies within 1 of the origin. The easiest to draw and tell apart come first.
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
SHAPES = Symbols("shapes", tuple(map(ShapeIcon, _OUTLINES)))
