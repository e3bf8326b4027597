"""Marks on the edge between two cells. Those that share an edge stand side by side along it."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import ClassVar, NamedTuple

from pipeline.drawing.canvas.geometry import Frame, Point
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.grid.marks.mark import MarkDrawing, kinds_of
from pipeline.drawing.style import Style, too_small
from pipeline.sudoku.board import EDGE_STEPS, Cells
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Cage, Mark
from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.marks.shapes import OnEdge
from pipeline.sudoku.variant import Variant

_END = 0.1  # So much of an edge stays bare at each end, and shows whether it is a wall.
_PAST_A_SUM = 0.38  # How far along its top edge a cell is clear of a cage's sum.
_SHOWN_IN_EXAMPLE = 0.5


class Spot(NamedTuple):
    """Where a mark between two cells is drawn."""

    middle: Point
    towards: Point
    """The step from the mark's second cell to its first."""


class EdgeDrawing(MarkDrawing):
    """The base for drawings of marks between two cells."""

    kind: ClassVar[type[Chain]]
    plural: ClassVar[str]
    breadth: ClassVar[float] = 1
    """The width of one mark, as a share of the square that it is given."""
    widest_digit = 0.64

    def __init__(self, variant: Variant, cell: float, style: Style) -> None:
        super().__init__(variant, cell, style)
        self._size = self.small_size(min(cell * 0.34, cell * 0.2 + 4.5), 0.4)
        self._clear_from = _PAST_A_SUM if Cage in kinds_of(variant) else _END
        self._others = {k for k in kinds_of(variant) - {self.kind} if issubclass(k, OnEdge)}
        self._placed = cache(self._place)

    @property
    def fault(self) -> str | None:
        size, least = self._size * self.breadth, self.style.smallest_mark * self.breadth
        return too_small(self.plural, size, least, self.style)

    def draw(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:
        sharing: dict[Cells, set[int]] = defaultdict(set)
        for mark in marks:
            if type(mark) in self._others:
                sharing[_edge(mark)].add(mark.code)
        by_size: dict[float, list[Spot]] = defaultdict(list)
        for mark in self.own(marks):
            size, spot = self._placed(mark.cells, *sharing.get(_edge(mark), ()))
            by_size[size].append(spot)
        for size, spots in by_size.items():
            self.draw_at(surface, spots, size, frame)

    @abstractmethod
    def draw_at(self, surface: Surface, spots: Sequence[Spot], size: float, frame: Frame) -> None:
        """Draws a mark at each spot, within a square whose side is `size` cells."""

    def _place(self, cells: Cells, *others: int) -> tuple[float, Spot]:
        """The size and spot of a mark that shares its edge with marks of the `others` codes."""
        (x0, y0), (x1, y1) = map(self.middle, cells)
        codes = sorted([self.kind.code, *others])
        start = self._clear_from if x0 == x1 else _END
        size = min(self._size / self.cell, (1 - _END - start) / len(codes))
        first = max(start, (1 - size * len(codes)) / 2)
        along = first + size * (codes.index(self.kind.code) + 0.5) - 0.5
        middle = (x0 + along, (y0 + y1) / 2) if x0 == x1 else ((x0 + x1) / 2, y0 + along)
        return size, Spot(middle, (x0 - x1, y0 - y1))

    @classmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        """Marks for an example: all that a ban calls for, or else a few on bare edges."""
        lifting = [ban.lifted_by for ban in variant.bans if cls.kind in ban.lifted_by]
        taken = {_edge(m) for m in earlier if not lifting or type(m) in min(lifting, key=len)}
        pairs = variant.board.pairs(*EDGE_STEPS)
        pairs += [(b, a) for a, b in pairs if cls.kind.order == Order.FIXED]
        true = [
            cls.kind((a, b))
            for a, b in pairs
            if cls.kind.allows(solution[a], solution[b], variant.size)
        ]
        free = [mark for mark in true if _edge(mark) not in taken]
        share = _SHOWN_IN_EXAMPLE * min(len(free), len(variant.board.cells) / 2)
        return [*(free if lifting else chance.sample(free, round(share)))]


def _edge(mark: Mark) -> Cells:
    return tuple(sorted(mark.cells))
