"""A ban says what no two cells a certain step apart may hold, unless they are marked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from pipeline.sudoku.board import Board, Cells, Place
from pipeline.sudoku.constraint import (
    Clash,
    Constraint,
    Formula,
    Primitives,
    Table,
    Values,
    broken,
    table_of,
)
from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import FirstTechnique, Mark


class Ban(NamedTuple):
    code: int
    """The ban's number in fingerprints and in the kernel, so it must never change."""
    name: str
    steps: tuple[Place, ...]
    """The rows down and columns across between two such cells. Each leads to a later cell."""
    statement: str
    """The ban with no word on how it is drawn: for steps and for data sets."""
    online_rule: str
    """The ban as a link to an online player states it."""
    technique: FirstTechnique
    rule: str = ""
    """The ban as a page states it. Empty if marks lift it: a page then says that all are shown."""
    like: tuple[type[Chain], ...] = ()
    """The two cells must not satisfy any of these marks. If there are none, the cells must
    differ."""
    is_lifted_by_marks: bool = False

    @property
    def lifted_by(self) -> tuple[type[Mark], ...]:
        """The kinds of mark that exempt the two cells which they join."""
        return self.like if self.is_lifted_by_marks else ()

    @property
    def reads_values(self) -> bool:
        """Whether exchanging two symbols throughout a grid could break the ban."""
        return bool(self.like)

    def forbids(self, a: Any, b: Any, size: int) -> Any:
        """Whether the ban forbids these two values. It also works on two arrays of values."""
        return sum(kind.allows(a, b, size) for kind in self.like) > 0 if self.like else a == b

    def table(self, size: int) -> Table:
        """For each value, a mask of the values that the other cell may hold."""
        return _table(self, size)

    def pairs(self, board: Board, marks: Iterable[Mark] = ()) -> list["BannedPair"]:
        """A constraint for each pair of cells that the ban applies to and no mark exempts."""
        lifted = {mark.cells for mark in marks if type(mark) in self.lifted_by}
        return [BannedPair(self, pair) for pair in board.pairs(*self.steps) if pair not in lifted]


@cache
def _table(ban: Ban, size: int) -> Table:
    return table_of(lambda a, b: not ban.forbids(a, b, size), size)


@dataclass(frozen=True)
class BannedPair(Constraint):
    """A ban, applied to one pair of cells."""

    ban: Ban
    cells: Cells

    def clashes(self, values: Values, board: Board, labels: Sequence[str]) -> Iterator[Clash]:
        a, b = (values[cell] for cell in self.cells)
        if a and b and self.ban.forbids(a, b, board.size):
            yield broken(self.ban.name, self.cells, values, board, labels)

    def narrow(
        self, values: Values, cell: int, options: frozenset[int], size: int
    ) -> frozenset[int]:
        if not (other := values[sum(self.cells) - cell]):
            return options
        allowed = self.ban.table(size)[other - 1]
        return frozenset(value for value in options if allowed >> value - 1 & 1)

    def add_clauses(self, formula: Formula, size: int) -> None:
        first, second = self.cells
        for a, allowed in enumerate(self.ban.table(size), 1):
            for b in range(1, size + 1):
                if not allowed >> b - 1 & 1:
                    formula.at_least_one([-formula.holds(first, a), -formula.holds(second, b)])

    def lower(self, primitives: Primitives) -> None:
        """Adds nothing: a puzzle's own marks may lift the ban, so the kernel takes it whole."""
