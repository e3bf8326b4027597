"""Quiet patterns behind a cover's words. Each fills a box, and may spill over it."""

from collections.abc import Callable
from itertools import product
from math import ceil, cos, hypot, sin, tau
from random import Random

from pipeline.drawing.canvas.geometry import Box, Frame, Point
from pipeline.drawing.canvas.surface import Pen, Surface
from pipeline.drawing.cover.palette import Palette

_RAYS = 18


def _tiles(surface: Surface, box: Box, middle: Point, unit: float, palette: Palette) -> None:
    """A great tilted grid, with some of its cells lit."""
    frame, chance = Frame(0, 0, unit * 3.4), Random(0)
    reach = ceil(hypot(box.width, box.height) / frame.cell)
    steps = range(-reach, reach)
    with surface.rotated(*middle, -12):
        lit = [Box(x, y, 1, 1) for x, y in product(steps, steps) if chance.random() < 0.3]
        surface.shade(lit, palette.pattern(0.05), frame)
        for every, width in ((1, unit / 16), (3, unit / 5)):
            ends = [e for n in steps[::every] for e in (n, -reach, n, reach, -reach, n, reach, n)]
            surface.lines(ends, Pen(max(width, 0.75), palette.pattern(0.09)), frame)


def _rays(surface: Surface, box: Box, middle: Point, unit: float, palette: Palette) -> None:
    tips = [(cos(tau * n / _RAYS / 2), sin(tau * n / _RAYS / 2)) for n in range(2 * _RAYS)]
    rays = [[(0.0, 0.0), *tips[n : n + 2]] for n in range(0, len(tips), 2)]
    surface.polygons(rays, palette.pattern(0.09), Frame(*middle, hypot(box.width, box.height)))


def _dots(surface: Surface, box: Box, middle: Point, unit: float, palette: Palette) -> None:
    frame = Frame(box.left, box.top, unit * 2.2)
    places = product(*(range(ceil(side / frame.cell) + 1) for side in (box.width, box.height)))
    middles = [(x, y) for x, y in places if (x + y) % 2]
    surface.circles(middles, 0.36, frame, fill=palette.pattern(0.09))


PATTERNS: dict[str, Callable[[Surface, Box, Point, float, Palette], None]] = {
    "tiles": _tiles,
    "rays": _rays,
    "dots": _dots,
    "none": lambda *_: None,
}
