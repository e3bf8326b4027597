"""What pages need to know of a kind of mark."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, NamedTuple

from pipeline.pages.canvas.surface import Frame, Surface
from pipeline.pages.style import Style
from pipeline.sudoku.board import Board, Cells
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Mark


class Lesson(NamedTuple):
    """The first step of a worked example."""

    cell: int
    needs: Cells
    """The cells that must be filled for the step to work."""
    reason: str
    """Words that follow `the framed cell must be 5, since`."""


class MarkDrawing(ABC):
    """The marks of one kind, on a board whose cells have one size."""

    rule: ClassVar[str]
    """In this and the tips, {noun} is what a symbol is called, and {total} the sum of a unit."""
    tips: ClassVar[tuple[str, ...]] = ()
    largest_digit: ClassVar[float] = 1
    """The type size, in cells, up to which a symbol stays clear of the marks."""
    drop: ClassVar[float] = 0
    """How far below the middle of its cell a symbol stands, for the same reason."""
    takes_tint: ClassVar[bool] = False

    def __init__(self, board: Board, cell: float, style: Style) -> None:
        self.board, self.cell, self.style = board, cell, style

    @property
    def fault(self) -> str | None:
        """What could not be read at this size, in words that follow `the puzzles would have`."""
        return None

    def draw_under(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:  # noqa: B027
        """What lies beneath the grid's lines."""

    @abstractmethod
    def draw(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None: ...

    @staticmethod
    @abstractmethod
    def example(board: Board, solution: Values, chance: Random) -> tuple[list[Mark], Lesson]:
        """Marks that are true of a solution, and a step that shows how they help."""
