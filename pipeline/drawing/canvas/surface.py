"""What every drawing is made of. Lengths are in points, from the top left corner.

Wherever a grey is taken, from 0 for black to 1 for white, any `Ink` will do.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pipeline.drawing.canvas.geometry import POINTS, Box, Frame, Path, Point
from pipeline.drawing.canvas.inks import Ink
from pipeline.drawing.type.metrics import Metrics
from pipeline.sudoku.board import ALPHABET, BLANK

if TYPE_CHECKING:
    from pipeline.drawing.canvas.images import Image

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Pen(NamedTuple):
    """Solid lines have square ends, so that they meet in sharp corners."""

    width: float
    grey: Ink = 0
    dashes: tuple[float, ...] = ()
    phase: float = 0
    """How far into its dashes each line starts."""


class Type(NamedTuple):
    font: Metrics
    size: float
    grey: Ink = 0

    def width(self, text: str) -> float:
        return self.font.width(text) * self.size

    def baseline(self, middle: float) -> float:
        """Where digits stand when they are centred on this height."""
        return middle + self.font.digit_height * self.size / 2


class Stamp(Protocol):
    """A drawing that recurs, such as an empty grid. A PDF stores it once."""

    def draw(self, surface: "Surface") -> None: ...


class Surface(Protocol):
    def lines(self, ends: Sequence[float], pen: Pen, frame: Frame = POINTS) -> None:
        """Straight lines, four numbers each: x and y of one end, then of the other."""

    def paths(self, paths: Sequence[Path], pen: Pen, frame: Frame) -> None:
        """Lines from point to point, with round corners and, unless dashed, round ends."""

    def circles(
        self,
        middles: Sequence[Point],
        radius: float,
        frame: Frame,
        *,
        fill: Ink | None = None,
        pen: Pen | None = None,
    ) -> None: ...

    def shade(self, boxes: Sequence[Box], grey: Ink, frame: Frame = POINTS) -> None: ...

    def polygons(
        self, polygons: Sequence[Path], fill: Ink, frame: Frame = POINTS, pen: Pen | None = None
    ) -> None:
        """One that lies within another and runs the other way round is a hole in it."""

    def image(self, image: "Image", box: Box, cover: bool = False) -> None:
        """As large as fits in the box, or else covering it and cut to it."""

    def text(self, x: float, baseline: float, text: str, type: Type, align: float = LEFT) -> None:
        """One line, with `align` of its width to the left of x."""

    def texts(self, texts: Sequence[tuple[float, float, str]], type: Type, frame: Frame) -> None:
        """Many short lines, each after its left end and its baseline."""

    def cells(
        self, grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
    ) -> None:
        """Symbols and blanks as a bank stores them, each centred in its cell."""

    def stamp(self, stamp: Stamp, x: float, y: float) -> None: ...

    def turned(self, box: Box) -> AbstractContextManager[None]:
        """Within this, the origin is the box's bottom left corner, and text runs up the page."""

    def rotated(self, x: float, y: float, degrees: float) -> AbstractContextManager[None]:
        """Within this, the origin is that point, and all is turned clockwise. Links are not."""

    def clipped(self, box: Box) -> AbstractContextManager[None]:
        """Within this, nothing shows outside the box."""

    def link(self, box: Box, page: int) -> None:
        """Make the box lead to a page, counted from 1, where the medium allows it."""


def symbols_in_cells(
    grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
) -> list[tuple[float, float, str]]:
    """What `Surface.cells` shows: each symbol after its middle and its baseline."""
    left, top, cell = frame
    label = dict(zip(ALPHABET, symbols, strict=False))
    return [
        (
            left + (n % columns + 0.5) * cell,
            type.baseline(top + (n // columns + 0.5) * cell),
            label[c],
        )
        for n, c in enumerate(grid)
        if c != BLANK
    ]
