"""A constraint is some cells and a relation between their values. Checkers and solvers ask it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from pipeline.sudoku.board import Board, Cells
from pipeline.text.series import series

Values = Sequence[int]  # For each position of a board, with 0 for a blank.


@dataclass(frozen=True)
class Clash:
    """Filled cells that break a rule: as it is, a symbol more than once in a unit or a cage."""

    unit: str
    symbol: str
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.unit} has {self.symbol} at {series(self.cells)}"


class Formula(Protocol):
    """A puzzle as clauses, whose literals say that a cell holds a value."""

    def holds(self, cell: int, value: int) -> int: ...

    def new(self) -> int:
        """A further variable."""

    def at_least_one(self, literals: Sequence[int]) -> None: ...

    def exactly_one(self, literals: Sequence[int]) -> None: ...


class Primitives(Protocol):
    """The few relations that the kernel knows."""

    def unit(self, cells: Cells, is_box: bool) -> None: ...


class Constraint(ABC):
    cells: Cells

    @abstractmethod
    def clashes(self, values: Values, board: Board, labels: Sequence[str]) -> Iterator[Clash]:
        """How the filled cells break it. `labels` are the symbols as the user writes them."""

    @abstractmethod
    def narrow(
        self, values: Values, cell: int, options: frozenset[int], size: int
    ) -> frozenset[int]:
        """The options of one of its blanks, less those that the filled cells rule out."""

    @abstractmethod
    def add_clauses(self, formula: Formula, size: int) -> None: ...

    @abstractmethod
    def lower(self, primitives: Primitives) -> None: ...


def repeats(
    name: str, cells: Cells, values: Values, board: Board, labels: Sequence[str]
) -> Iterator[Clash]:
    """A clash for each symbol that the cells hold more than once."""
    places: dict[int, list[int]] = {}
    for cell in cells:
        places.setdefault(values[cell], []).append(cell)
    for value, holders in places.items():
        if value and len(holders) > 1:
            yield Clash(name, labels[value - 1], tuple(map(board.cell_name, holders)))
