"""What pages need to know of a kind of mark."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar, NamedTuple

from pipeline.drawing.canvas.geometry import Frame, Point
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.style import Style, too_small
from pipeline.sudoku.board import Board, Cells
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.variant import Variant

WIDEST_DIGIT = 0.7


class ExampleStep(NamedTuple):
    """The first step of a worked example."""

    cell: int
    needs: Cells
    """The cells that must be filled for the step to work."""
    reason: str
    """A sentence that follows `The marked cell must be 5`, and the rival if there is one."""
    rival: int = 0
    """A value that only the rule keeps out of the cell, so that no unit of it may show one."""
    blanks: Mapping[str, object] = {}
    """Those of the reason that are its own."""


class Margin(NamedTuple):
    """Room beside a board, in cells."""

    before: float = 0
    """Above it, and to its left."""
    after: float = 0


def kinds_of(variant: Variant) -> set[type[Mark]]:
    """The kinds of mark that its puzzles can have."""
    return {*variant.mark_kinds, *map(type, variant.marks)}


class MarkDrawing(ABC):
    """The marks of one kind, on a board whose cells have one size.

    It is handed all of a puzzle's marks, so that its own can make way for the others.
    """

    kind: ClassVar[type[Mark]]
    tips: ClassVar[tuple[str, ...]] = ()
    """These and the objection are each a `phrase`, with blanks that `GridWording` fills."""
    objection: ClassVar[str]
    """What is wrong with a value, in a sentence that follows `The only other choice is 3`."""
    reads_values: ClassVar[bool] = True
    largest_digit: ClassVar[float] = 1
    """The type size, in cells, up to which a symbol stays clear of the marks."""
    widest_digit: ClassVar[float] = WIDEST_DIGIT
    """The same for the width of a symbol, such as 16."""
    drop: ClassVar[float] = 0
    """How far below the middle of its cell a symbol stands, for the same reason."""
    needs_paper: ClassVar[bool] = True
    """It has white in it, or its rule says black or grey, so a dark screen must not invert it."""

    def __init__(self, variant: Variant, cell: float, style: Style) -> None:
        self.variant, self.board, self.cell, self.style = variant, variant.board, cell, style

    @classmethod
    def sentences(cls, rule: str, variant: Variant) -> list[str]:
        """The mark's rule, reworded or added to if this variant draws the mark another way."""
        return [rule]

    @classmethod
    def notes(cls, marks: Sequence[Mark], board: Board) -> list[str]:
        """What follows its rule where some of these marks are out of the ordinary."""
        return []

    @classmethod
    def takes_shade(cls, tint: bool) -> bool:
        """Whether it greys whole cells, so that shade could not also mark a unit."""
        return False

    @classmethod
    def margin(cls, variant: Variant) -> Margin:
        return Margin()

    @property
    def fault(self) -> str | None:
        """What could not be read at this size, in words that follow `the puzzles would have`."""
        least = 2 * self.style.smallest_mark
        return too_small(f"{self.kind.noun}s in cells", self.cell, least, self.style)

    def draw_under(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:  # noqa: B027
        """What lies beneath the grid's lines."""

    def draw(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:  # noqa: B027
        """What lies on top of them."""

    @classmethod
    @abstractmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        """Marks that are true of a solution, and go well with the earlier ones."""

    @classmethod
    def example_step(cls, marks: Sequence[Mark], solution: Values) -> ExampleStep | None:
        """A step with the marks of its `example`, if it has a better one than its objection."""
        return None

    def own(self, marks: Sequence[Mark]) -> list[Mark]:
        return [mark for mark in marks if type(mark) is self.kind]

    def middle(self, cell: int) -> Point:
        row, column = self.board.place(cell)
        return column + 0.5, row + 0.5

    def small_size(self, usual: float, largest: float) -> float:
        """A size in points for small print, which takes more of a cell where it has to."""
        return min(max(usual, self.style.smallest_mark), largest * self.cell)
