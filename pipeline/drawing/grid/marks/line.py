"""Marks that run through the middles of cells. Each kind has a look that needs no colour."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count, islice, pairwise
from random import Random
from typing import ClassVar

from pipeline.drawing.canvas.geometry import Frame, Path, Point
from pipeline.drawing.canvas.surface import Pen, Surface
from pipeline.drawing.grid.marks.mark import MarkDrawing, kinds_of
from pipeline.drawing.grid.marks.walks import true_lines
from pipeline.drawing.grid.shapes import moved
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.marks.shapes import Line
from pipeline.sudoku.variant import Variant

EDGE_GREY = 0.48  # The darkest that leaves a black symbol readable on top.
# Where overlapping lines move to. No line runs in these directions, so each comes apart.
_ASIDE: tuple[Point, ...] = ((-0.2, -0.1), (0.2, 0.1), (-0.1, 0.24), (0.1, -0.24))
_CELLS_PER_EXAMPLE = 16
_MOST_IN_EXAMPLE = 15


class LineDrawing(MarkDrawing):
    """The base for drawings of marks along a line."""

    example_lengths: ClassVar[tuple[int, ...]] = (4, 3)
    """The lengths of the lines in a worked example, the most wanted first."""

    def draw_under(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:
        fixed = int(self.kind.order == Order.FIXED)  # A bulb or a circle stays in its place.
        for branches, aside in _figures(marks):
            if type(branches[0]) is self.kind:
                paths = [list(map(self.middle, mark.cells)) for mark in branches]
                if aside:
                    paths = [[*p[:fixed], *(moved(at, aside) for at in p[fixed:])] for p in paths]
                self.draw_figure(surface, paths, frame)

    @abstractmethod
    def draw_figure(self, surface: Surface, paths: Sequence[Path], frame: Frame) -> None:
        """Draws one line, or all the lines that start from one bulb or circle."""

    def tube(self, width: float, fill: float) -> tuple[Pen, Pen]:
        """Pens for a line so many cells wide with a dark edge: the edge's, and then the fill's."""
        edge = self.style.pen(min(self.cell / 32, 1)).width
        return Pen(width * self.cell + edge, EDGE_GREY), Pen(width * self.cell - edge, fill)

    @classmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        board, others = variant.board, [mark for mark in earlier if isinstance(mark, Line)]
        kinds = sum(issubclass(kind, Line) for kind in kinds_of(variant))
        wanted = min(len(board.cells) // _CELLS_PER_EXAMPLE, _MOST_IN_EXAMPLE) // kinds
        lines = true_lines(cls.kind, cls.example_lengths, board, solution, others, chance)
        return list(islice(lines, max(wanted, 1)))


def _figures(marks: Sequence[Mark]) -> Iterator[tuple[list[Mark], Point | None]]:
    """The lines that are drawn as one, and how far they move if they overlap others."""
    figures: dict[Hashable, list[Mark]] = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Line):
            is_rooted = mark.order == Order.FIXED
            figures[mark.code, mark.cells[0] if is_rooted else frozenset(mark.cells)].append(mark)
    footprints = [set().union(*map(_footprint, branches)) for branches in figures.values()]
    claims = Counter(part for footprint in footprints for part in footprint)
    lanes: dict[int, set[Hashable]] = defaultdict(set)
    for branches, footprint in zip(figures.values(), footprints, strict=True):
        if all(claims[part] == 1 for part in footprint):
            yield branches, None
        else:
            lane = next(lane for lane in count() if lanes[lane].isdisjoint(footprint))
            lanes[lane] |= footprint
            yield branches, _ASIDE[lane % len(_ASIDE)]


def _footprint(mark: Mark) -> set[Hashable]:
    """What a line needs to itself: its steps, and its cells if touching its kind would mislead."""
    may_join = isinstance(mark, Chain) and mark.order != Order.FIXED
    cells = () if may_join else ((mark.code, cell) for cell in mark.cells)
    return {*map(frozenset, pairwise(mark.cells)), *cells}
