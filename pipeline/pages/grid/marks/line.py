"""Marks that run through the middles of cells. Each kind has a look that needs no colour."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count, pairwise, product
from random import Random
from typing import ClassVar

from pipeline.pages.canvas.surface import Frame, Path, Pen, Point, Surface
from pipeline.pages.grid.marks.mark import MarkDrawing, kinds_of
from pipeline.pages.grid.shapes import moved
from pipeline.sudoku.board import Board, Cells
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.marks.shapes import Line
from pipeline.sudoku.variant import Variant

EDGE_GREY = 0.48  # The darkest that leaves a black symbol readable on top.
# Where overlapping lines move to. No line runs in these directions, so each comes apart.
_ASIDE: tuple[Point, ...] = ((-0.2, -0.1), (0.2, 0.1), (-0.1, 0.24), (0.1, -0.24))
_STEPS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
_CELLS_PER_EXAMPLE = 16


class LineDrawing(MarkDrawing):
    example_lengths: ClassVar[tuple[int, ...]] = (4, 3)
    """The first is the most wanted."""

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
        """One line, or all that start from one bulb or circle."""

    def tube(self, width: float, fill: float) -> tuple[Pen, Pen]:
        """Pens for a line so many cells wide with a dark edge: the edge's, and then the fill's."""
        edge = self.style.pen(min(self.cell / 40, 1)).width
        return Pen(width * self.cell + edge, EDGE_GREY), Pen(width * self.cell - edge, fill)

    @classmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        board, marks = variant.board, list[Mark]()
        kinds = sum(issubclass(kind, Line) for kind in kinds_of(variant))
        wanted = max(1, len(board.cells) // (_CELLS_PER_EXAMPLE * kinds))
        lines = [mark.cells for mark in earlier if isinstance(mark, Line)]
        starts = chance.sample(board.cells, len(board.cells))
        for length, start in product(cls.example_lengths, starts):
            if len(marks) == wanted:
                break
            free = _walks((start,), length, board, lines)
            true = (w for w in free if cls.kind(w).can_hold([solution[c] for c in w], board.size))
            if walk := min(true, key=lambda walk: _awkwardness(walk, board), default=None):
                lines.append(walk)
                marks.append(cls.kind(walk))
        return marks


def _figures(marks: Sequence[Mark]) -> Iterator[tuple[list[Mark], Point | None]]:
    """The lines that are drawn as one, and how far they move if they overlap others."""
    figures: dict[Hashable, list[Mark]] = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Line):
            is_rooted = mark.order == Order.FIXED
            figures[mark.code, mark.cells[0] if is_rooted else frozenset(mark.cells)].append(mark)
    grounds = [set().union(*map(_ground, branches)) for branches in figures.values()]
    claims = Counter(part for ground in grounds for part in ground)
    lanes: dict[int, set[Hashable]] = defaultdict(set)
    for branches, ground in zip(figures.values(), grounds, strict=True):
        if all(claims[part] == 1 for part in ground):
            yield branches, None
        else:
            lane = next(lane for lane in count() if lanes[lane].isdisjoint(ground))
            lanes[lane] |= ground
            yield branches, _ASIDE[lane % len(_ASIDE)]


def _ground(mark: Mark) -> set[Hashable]:
    """What it needs to itself: its steps, and its cells if joining its like would mislead."""
    may_join = isinstance(mark, Chain) and mark.order != Order.FIXED
    cells = () if may_join else ((mark.code, cell) for cell in mark.cells)
    return {*map(frozenset, pairwise(mark.cells)), *cells}


def _walks(walk: Cells, length: int, board: Board, lines: Sequence[Cells]) -> Iterator[Cells]:
    """Each way to go on that neither meets nor crosses one of the lines, or itself."""
    *before, last = walk
    if any(last in line for line in (*lines, before)) or _crosses(walk, board, [*lines, walk]):
        return
    if len(walk) == length:
        yield walk
        return
    for step in _STEPS:
        if (cell := board.beside(last, step)) is not None:
            yield from _walks((*walk, cell), length, board, lines)


def _crosses(walk: Cells, board: Board, lines: Sequence[Cells]) -> bool:
    """Whether its last step passes between two cells of a line."""
    (row, column), (r, c) = board.place(walk[-2:][0]), board.place(walk[-1])
    sides = {row * board.width + c, r * board.width + column}
    return row != r and column != c and any(map(sides.issubset, lines))


def _awkwardness(walk: Cells, board: Board) -> int:
    """Less for a line that keeps to rows and columns, and does not turn back on itself."""
    places = list(map(board.place, walk))

    def apart(gap: int) -> list[int]:
        pairs = zip(places, places[gap:], strict=False)
        return [abs(row - r) + abs(column - c) for (row, column), (r, c) in pairs]

    return sum(apart(1)) + 3 * apart(2).count(1)
