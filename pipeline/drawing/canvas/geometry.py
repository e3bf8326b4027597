"""Points, boxes and frames. Lengths are in points, measured from the top left corner."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]  # x, y
Path = Sequence[Point]


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> float:
        """The x of the box's middle."""
        return self.left + self.width / 2

    def trimmed(self, top: float = 0, bottom: float = 0) -> "Box":
        """The box with so much taken off its top and its bottom."""
        return Box(self.left, self.top + top, self.width, self.height - top - bottom)

    def holding(self, width: float, height: float, cover: bool = False) -> "Box":
        """A centred box of the given shape, which just fits in this one or just covers it."""
        scale = (max if cover else min)(self.width / width, self.height / height)
        width, height = width * scale, height * scale
        return Box(self.centre - width / 2, self.top + (self.height - height) / 2, width, height)


def inset(box: Box, by: float) -> Box:
    """The box with each side moved inwards. A negative distance moves them outwards."""
    return Box(box.left + by, box.top + by, box.width - 2 * by, box.height - 2 * by)


class Frame(NamedTuple):
    """A grid's corner and the side of its cells, so that shapes can be given in cells."""

    left: float = 0
    top: float = 0
    cell: float = 1


POINTS = Frame()
