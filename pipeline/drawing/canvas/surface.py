"""The `Surface` that all drawing is done on, with its pens and type.

Lengths are in points, from the top left corner. Wherever a grey is taken, from 0 for black to 1 for
white, any `Ink` will do.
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
    """How lines are drawn. Solid lines have square ends, so that they meet in sharp corners."""

    width: float
    grey: Ink = 0
    dashes: tuple[float, ...] = ()
    phase: float = 0
    """How far into its pattern of dashes each line starts."""


class Type(NamedTuple):
    """How text is set: a font, a size and an ink."""

    font: Metrics
    size: float
    grey: Ink = 0

    def width(self, text: str) -> float:
        return self.font.width(text) * self.size

    def baseline(self, middle: float) -> float:
        """The baseline on which digits are centred on the height `middle`."""
        return middle + self.font.digit_height * self.size / 2


class Stamp(Protocol):
    """A drawing that recurs, such as an empty grid. A PDF stores it once."""

    def draw(self, surface: "Surface") -> None: ...


class Surface(Protocol):
    """Something to draw on: a page of a PDF, or an SVG."""

    def lines(self, ends: Sequence[float], pen: Pen, frame: Frame = POINTS) -> None:
        """Draws straight lines, four numbers each: x and y of one end, then of the other."""

    def paths(self, paths: Sequence[Path], pen: Pen, frame: Frame) -> None:
        """Draws lines from point to point, with round corners and, unless dashed, round ends."""

    def circles(
        self,
        middles: Sequence[Point],
        radius: float,
        frame: Frame,
        *,
        fill: Ink | None = None,
        pen: Pen | None = None,
    ) -> None: ...

    def shade(self, boxes: Sequence[Box], grey: Ink, frame: Frame = POINTS) -> None:
        """Fills the boxes."""

    def polygons(
        self, polygons: Sequence[Path], fill: Ink, frame: Frame = POINTS, pen: Pen | None = None
    ) -> None:
        """Fills polygons. One that lies within another and runs the other way round is a hole."""

    def image(self, image: "Image", box: Box, cover: bool = False) -> None:
        """Draws a picture as large as fits in the box, or else covering the box and cut to it."""

    def text(self, x: float, baseline: float, text: str, type: Type, align: float = LEFT) -> None:
        """Draws one line of text, with the share `align` of its width to the left of x."""

    def texts(self, texts: Sequence[tuple[float, float, str]], type: Type, frame: Frame) -> None:
        """Draws many short texts, each given as its left end, its baseline and its text."""

    def cells(
        self, grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
    ) -> None:
        """Draws a grid in the bank's notation, with each symbol centred in its cell."""

    def stamp(self, stamp: Stamp, x: float, y: float) -> None:
        """Draws a stamp with its origin at this point."""

    def turned(self, box: Box) -> AbstractContextManager[None]:
        """A context in which the origin is the box's bottom left, and text runs up the page."""

    def rotated(self, x: float, y: float, degrees: float) -> AbstractContextManager[None]:
        """A context in which the origin is this point, and all but links is turned clockwise."""

    def clipped(self, box: Box) -> AbstractContextManager[None]:
        """A context in which nothing shows outside the box."""

    def link(self, box: Box, page: int) -> None:
        """Make the box lead to a page, counted from 1, where the medium allows it."""


def symbols_in_cells(
    grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
) -> list[tuple[float, float, str]]:
    """The symbols that `Surface.cells` draws, each as its middle's x, its baseline and its text."""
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
