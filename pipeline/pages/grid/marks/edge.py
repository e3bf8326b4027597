"""Marks on the edge between two cells. Those that share an edge stand side by side along it."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import ClassVar, NamedTuple

from pipeline.pages.canvas.surface import Frame, Point, Surface
from pipeline.pages.grid.marks.mark import MarkDrawing, kinds_of
from pipeline.pages.style import Style, too_small
from pipeline.sudoku.board import EDGE_STEPS, Cells
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Cage, Mark
from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.marks.shapes import OnEdge
from pipeline.sudoku.variant import Variant

_PAST_A_SUM = 0.42  # How far along its top edge a cell is clear of a cage's sum.
_SHOWN_IN_EXAMPLE = 0.5


class Spot(NamedTuple):
    middle: Point
    towards: Point
    """The step from the mark's second cell to its first."""


class EdgeDrawing(MarkDrawing):
    kind: ClassVar[type[Chain]]
    plural: ClassVar[str]
    breadth: ClassVar[float] = 1
    """Of one mark, as a share of the `size`."""
    widest_digit = 0.6

    def __init__(self, variant: Variant, cell: float, style: Style) -> None:
        super().__init__(variant, cell, style)
        self.size = self.small_size(min(cell * 0.34, cell * 0.2 + 4.5), 0.4)
        self.radius = self.size * self.breadth / cell / 2
        self._clear_from = _PAST_A_SUM if Cage in kinds_of(variant) else 0

    @classmethod
    def sentences(cls, variant: Variant) -> list[str]:
        """None for a mark that no solution allows, such as an X at 4x4."""
        size = variant.size
        bans = [ban for ban in variant.bans if ban.steps == EDGE_STEPS and not ban.lifted_by]
        can_occur = any(
            cls.kind.allows(a, b, size) and not any(ban.forbids(a, b, size) for ban in bans)
            for a, b in permutations(range(1, size + 1), 2)
        )
        return [cls.rule] * can_occur

    @property
    def fault(self) -> str | None:
        size, least = self.size * self.breadth, self.style.smallest_mark * self.breadth
        return too_small(self.plural, size, least, self.style)

    def draw(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:
        sharing: dict[Cells, set[int]] = defaultdict(set)
        for mark in marks:
            if isinstance(mark, OnEdge):
                sharing[_edge(mark)].add(mark.code)
        if spots := [self._spot(mark, sharing[_edge(mark)]) for mark in self.own(marks)]:
            self.draw_at(surface, spots, frame)

    @abstractmethod
    def draw_at(self, surface: Surface, spots: Sequence[Spot], frame: Frame) -> None: ...

    def _spot(self, mark: Mark, codes: set[int]) -> Spot:
        (x0, y0), (x1, y1) = map(self.middle, mark.cells)
        start = self._clear_from * (x0 == x1)
        pitch = min(self.size / self.cell, (1 - start) / len(codes))
        first = max(start, (1 - pitch * len(codes)) / 2)
        along = first + pitch * (sorted(codes).index(mark.code) + 0.5) - 0.5
        middle = (x0 + along, (y0 + y1) / 2) if x0 == x1 else ((x0 + x1) / 2, y0 + along)
        return Spot(middle, (x0 - x1, y0 - y1))

    @classmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        """All that a ban calls for, and otherwise some, on edges that are still bare."""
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
