"""A dashed line as its separate dashes."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from math import dist

from pipeline.drawing.canvas.geometry import Path, Point
from pipeline.drawing.canvas.surface import Pen


def dashes_of(path: Path, pen: Pen) -> Iterator[Path]:
    """The path is in points. A dash may turn a corner."""
    pattern = cycle(pen.dashes)
    left, is_down = next(pattern) - pen.phase % (2 * sum(pen.dashes)), True
    while left <= 0:
        left, is_down = left + next(pattern), not is_down
    stretch: list[Point] = [path[0]]
    for start, end in pairwise(path):
        length = dist(start, end)
        while left < length:
            x, y = (a + (b - a) * left / length for a, b in zip(start, end, strict=True))
            if is_down:
                yield [*stretch, (x, y)]
            stretch, left, is_down = [(x, y)], left + next(pattern), not is_down
        stretch.append(end)
        left -= length
    if is_down:
        yield stretch
