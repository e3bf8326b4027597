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
    """Stands for it in fingerprints and in the kernel, so it never changes."""
    name: str
    steps: tuple[Place, ...]
    """Each leads to a later cell."""
    statement: str
    """The ban as a step of a solve gives it."""
    online_rule: str
    """The ban in a link to an online player."""
    technique: FirstTechnique
    rule: str = ""
    """A phrase for a page. If marks lift the ban, a page says that all are shown instead."""
    like: tuple[type[Chain], ...] = ()
    """The two must not be as any of these marks would make them. With none, they must differ."""
    is_lifted_by_marks: bool = False

    @property
    def lifted_by(self) -> tuple[type[Mark], ...]:
        return self.like if self.is_lifted_by_marks else ()

    @property
    def reads_values(self) -> bool:
        return bool(self.like)

    def forbids(self, a: Any, b: Any, size: int) -> Any:
        """Of two values, or of two arrays of them."""
        return sum(kind.allows(a, b, size) for kind in self.like) > 0 if self.like else a == b

    def table(self, size: int) -> Table:
        return _table(self, size)

    def pairs(self, board: Board, marks: Iterable[Mark] = ()) -> list["BannedPair"]:
        lifted = {mark.cells for mark in marks if type(mark) in self.lifted_by}
        return [BannedPair(self, pair) for pair in board.pairs(*self.steps) if pair not in lifted]


@cache
def _table(ban: Ban, size: int) -> Table:
    return table_of(lambda a, b: not ban.forbids(a, b, size), size)


@dataclass(frozen=True)
class BannedPair(Constraint):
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
        """A puzzle's own marks may lift it, so the kernel takes the ban as a whole."""
