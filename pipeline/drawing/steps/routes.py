"""The curve of a link, which bends to keep clear of symbols and of the links before it."""

from collections.abc import Mapping
from math import dist

import numpy as np

from pipeline.drawing.canvas.geometry import Box, Path, Point

# How far a curve's middle lies from the straight line, in cells. The straightest wins a tie.
_BENDS = np.array([0, *(side * n / 20 for n in range(1, 15) for side in (1, -1))])
_SAMPLES_PER_CELL = 14
_BEND_COST = 1.5
_CROWDING_COST = 0.5
_LINE_COST = 0.45  # A link that runs along a line of the grid is lost in it.


class Router:
    """Finds the curves of a diagram's links, one after another. Lengths are in cells."""

    def __init__(self, obstacles: Mapping[Point, tuple[float, float]], board: Box) -> None:
        """`obstacles` maps each point to avoid to a radius and the cost of passing within it."""
        self._middles = np.array([complex(*point) for point in obstacles])
        self._radii, self._costs = np.array(list(obstacles.values())).reshape(-1, 2).T
        self._board, self._drawn = board, np.empty(0, complex)

    def route(self, start: Point, end: Point, clearance: float) -> Path:
        """The best curve, which stops `clearance` short of both ends.

        Empty if that leaves nothing.
        """
        first, last, length = complex(*start), complex(*end), dist(start, end)
        along = np.linspace(0, 1, max(24, round(length * _SAMPLES_PER_CELL)))
        bends = _BENDS[np.abs(_BENDS) <= length * 0.3]
        offsets = np.outer(bends, 4 * along * (1 - along)) * 1j * (last - first) / length
        curves = first + along * (last - first) + offsets
        shown = np.minimum(abs(curves - first), abs(curves - last)) > clearance
        costs = (self._cost(curves, first, last) * shown).sum(1) + _BEND_COST * np.abs(bends)
        curve = curves[best := costs.argmin()][shown[best]]
        self._drawn = np.append(self._drawn, curve)
        return [(point.real, point.imag) for point in curve.tolist()] if len(curve) > 1 else []

    def _cost(self, curves: np.ndarray, first: complex, last: complex) -> np.ndarray:
        def are_near(points: np.ndarray) -> np.ndarray:
            within = abs(((points - first) / (last - first)).imag) * abs(last - first) < 1.2
            return np.asarray(within & (abs(2 * points - first - last) < abs(last - first) + 1))

        near, board = are_near(self._middles), self._board
        points = curves[..., None]
        cost = (abs(points - self._middles[near]) < self._radii[near]) @ self._costs[near]
        crowded = (abs(points - self._drawn[are_near(self._drawn)]) < 0.08).any(-1)
        outside = (curves.real < board.left) | (curves.real > board.right)
        outside |= (curves.imag < board.top) | (curves.imag > board.bottom)
        on_line = sum(abs(axis - axis.round()) < 0.07 for axis in (curves.real, curves.imag))
        return np.asarray(cost + _CROWDING_COST * crowded + _LINE_COST * on_line + outside)
