"""Grey in black ink alone: a screen of dots, coarse enough for newsprint."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import Any, cast

import numpy as np

from pipeline.drawing.canvas.geometry import POINTS, Box, Frame, Path, Point
from pipeline.drawing.canvas.inks import BLACK, WHITE, Ink, lightness
from pipeline.drawing.canvas.surface import Pen, Surface

_PITCH = 1.8  # Points between the dots of a row. Rows are staggered, so this is 57 lines an inch.
_DARKEST = 0.5  # A darker grey is black.
_NARROWEST = 1.2  # A narrower line has no room for dots, and is black.

_Inside = Callable[[np.ndarray, np.ndarray], np.ndarray]


def stippled(surface: Surface) -> Surface:
    """Wraps a surface so that its grey lines and shapes come out as black dots."""
    return cast(Surface, _Stippled(surface))


class _Stippled:
    """A surface that paints a grey shape white, to hide what lies beneath, and then dots it."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface

    def __getattr__(self, name: str) -> Any:
        return getattr(self._surface, name)

    def shade(self, boxes: Sequence[Box], grey: Ink, frame: Frame = POINTS) -> None:
        self._surface.shade(boxes, _ink(grey), frame)
        for box in boxes:
            self._dot(box, lambda x, y: np.ones_like(x, bool), grey, frame)

    def lines(self, ends: Sequence[float], pen: Pen, frame: Frame = POINTS) -> None:
        self._surface.lines(ends, _solid(pen), frame)
        if _solid(pen).grey:
            for x0, y0, x1, y1 in zip(*[iter(ends)] * 4, strict=True):
                self._dot_along([(x0, y0), (x1, y1)], pen, frame)

    def paths(self, paths: Sequence[Path], pen: Pen, frame: Frame) -> None:
        if pen.dashes and pen.grey:  # Stripes are too short for dots, so they are made as light.
            dash, gap = pen.dashes
            self._surface.paths(paths, Pen(pen.width, BLACK, (dash / 2, gap + dash / 2)), frame)
            return
        self._surface.paths(paths, _solid(pen), frame)
        for path in paths if _solid(pen).grey else ():
            self._dot_along(path, pen, frame)

    def circles(
        self,
        middles: Sequence[Point],
        radius: float,
        frame: Frame,
        *,
        fill: Ink | None = None,
        pen: Pen | None = None,
    ) -> None:
        ink = None if fill is None else _ink(fill)
        self._surface.circles(middles, radius, frame, fill=ink, pen=pen and Pen(pen.width))
        for middle in middles if fill else ():
            self._dot_along([middle], Pen(2 * radius * frame.cell, fill or BLACK), frame)

    def _dot_along(self, path: Path, pen: Pen, frame: Frame) -> None:
        points, reach = np.array([complex(*point) for point in path]), pen.width / 2 / frame.cell

        def inside(x: np.ndarray, y: np.ndarray) -> np.ndarray:
            dots = x + 1j * y
            distance = np.abs(dots - points[0])
            for start, end in pairwise(points):
                along = np.clip(((dots - start) / (end - start)).real, 0, 1)
                distance = np.minimum(distance, np.abs(dots - start - along * (end - start)))
            return np.asarray(distance <= reach)

        left, top = points.real.min() - reach, points.imag.min() - reach
        box = Box(left, top, np.ptp(points.real) + 2 * reach, np.ptp(points.imag) + 2 * reach)
        self._dot(box, inside, pen.grey, frame)

    def _dot(self, box: Box, inside: _Inside, ink: Ink, frame: Frame) -> None:
        """Dots the part of a box that is `inside`, drawing each row of dots as a dashed line.

        All of a grid's dots lie on one lattice, so that shapes join.
        """
        if not _DARKEST <= (grey := lightness(ink)) < WHITE:
            return
        step, side = _PITCH / frame.cell, _PITCH * sqrt((1 - grey) / 2)
        rows = np.arange(ceil(box.top * 2 / step), ceil(box.bottom * 2 / step))[:, None]
        columns = np.arange(floor(box.left / step) - 1, ceil(box.right / step) + 1)
        x, y = np.broadcast_arrays((columns + rows % 2 / 2) * step, rows * step / 2)
        dotted = inside(x, y) & (box.left <= x) & (x < box.right)
        row, column = np.nonzero(dotted[:, 1:] != dotted[:, :-1])
        # A run ends in the gap before the first dot that it lacks.
        lead = np.resize([side / 2 / frame.cell, step / 2], len(row))
        ends = np.column_stack([x[row, column + 1] - lead, y[row, column]])
        side = round(side, 2)
        self._surface.lines(ends.ravel().tolist(), Pen(side, BLACK, (side, _PITCH - side)), frame)


def _ink(grey: Ink) -> float:
    return WHITE if lightness(grey) >= _DARKEST else BLACK


def _solid(pen: Pen) -> Pen:
    is_black = pen.grey != WHITE and (pen.width < _NARROWEST or pen.dashes)
    return pen._replace(grey=BLACK if is_black else _ink(pen.grey))
