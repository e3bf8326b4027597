"""Numbers beside the board or in its gaps. One whose place is taken goes to its line's far end."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import ClassVar, NamedTuple

from pipeline.drawing.canvas.geometry import Frame, Point
from pipeline.drawing.canvas.surface import Surface, Type
from pipeline.drawing.grid.marks.mark import MarkDrawing
from pipeline.drawing.grid.shapes import centred
from pipeline.drawing.style import Style, too_small
from pipeline.sudoku.board import Board, Cells, Place
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.marks.shapes import Outside
from pipeline.sudoku.variant import Variant

_WIDEST = 0.72
_CROWDED = 0.62  # The scale of numbers that have to share a place.


class NumberPosition(NamedTuple):
    """Where a number outside the board is drawn."""

    place: Place
    first: int
    """The cell of the number's line that lies next to it."""


class OutsideDrawing(MarkDrawing):
    """The base for drawings of numbers outside the board."""

    kind: ClassVar[type[Outside]]

    def __init__(self, variant: Variant, cell: float, style: Style) -> None:
        super().__init__(variant, cell, style)
        font = style.typeface.regular
        widest = font.width(str(variant.size**2))
        size = self.small_size(min(cell * 0.48, cell * 0.3 + 5.5), min(0.55, _WIDEST / widest))
        self._type = Type(font, size)

    @property
    def fault(self) -> str | None:
        return too_small("outside sums", self._type.size, self.style.smallest_mark, self.style)

    def draw(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:
        positions = _arranged(marks, self.board)
        sharing = Counter(position.place for position in positions.values())
        for mark, ((row, column), first) in positions.items():
            if type(mark) is self.kind:
                middle, (x, y) = (column + 0.5, row + 0.5), self.middle(first)
                is_crowded, type_ = sharing[row, column] > 1, self._type
                if is_crowded:
                    type_ = self.style.regular(type_.size * _CROWDED)
                step = x - middle[0], y - middle[1]
                at = self.point(surface, middle, step, is_crowded, frame)
                surface.texts([centred(str(mark.value), at, type_, self.cell)], type_, frame)

    @abstractmethod
    def point(
        self, surface: Surface, middle: Point, step: Point, is_crowded: bool, frame: Frame
    ) -> Point:
        """Draw what points from a place to the cell a step away, and say where the number goes."""

    @classmethod
    @abstractmethod
    def value_of(cls, held: Sequence[int], size: int) -> int:
        """The number for a line whose cells hold these values."""

    @classmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        board = variant.board
        lines = sorted({min(line, line[::-1]) for line in cls.kind.sites(board) if line[2:]})
        chosen = chance.sample(lines, min(len(lines), board.width * 2 // 3))
        return [
            cls.kind(line, cls.value_of([solution[cell] for cell in line], board.size))
            for line in chosen
        ]


def _positions(mark: Outside, board: Board) -> list[NumberPosition]:
    """The ends where a number can go, the better first. By custom that is the left or the top."""
    sites, cells = mark.sites(board), mark.cells
    ways: list[Cells] = [cells, cells[::-1]]
    if cells[1:] and abs(cells[1] - cells[0]) in (1, board.width):
        ways.sort()
    return [NumberPosition(sites[way], way[0]) for way in ways if way in sites]


def _arranged(marks: Sequence[Mark], board: Board) -> dict[Mark, NumberPosition]:
    """A position for each outside number, such that as many as possible have a place alone."""
    once = {mark.canonical(): mark for mark in marks if isinstance(mark, Outside)}
    options = {mark: _positions(mark, board) for mark in once.values()}
    holders: dict[Place, Outside] = {}
    positions: dict[Mark, NumberPosition] = {}

    def assign(mark: Outside, tried: set[Place]) -> bool:
        for position in sorted(options[mark], key=lambda position: position.place in holders):
            if position.place not in tried:
                tried.add(position.place)
                if position.place not in holders or assign(holders[position.place], tried):
                    holders[position.place], positions[mark] = mark, position
                    return True
        return False

    for mark, choices in options.items():
        if not assign(mark, set()) and choices:
            positions[mark] = choices[0]
    return positions
