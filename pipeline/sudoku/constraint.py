"""A constraint is some cells and a relation between their values. Checkers and solvers ask it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pipeline.sudoku.board import Board, Cells
from pipeline.text.series import series

Values = Sequence[int]  # For each position of a board, with 0 for a blank.
Table = tuple[int, ...]  # For each value of one cell, a bit for each that the other can have.


@dataclass(frozen=True)
class Clash:
    """Filled cells that break a rule: as it is, a symbol more than once in a unit or a cage."""

    unit: str
    symbol: str
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.unit} has {self.symbol} at {series(self.cells)}"


@dataclass(frozen=True)
class Broken(Clash):
    """Its `symbol` has what each of the cells holds, with spaces between."""

    def __str__(self) -> str:
        held = zip(self.symbol.rsplit(" ", len(self.cells) - 1), self.cells, strict=True)
        return f"{self.unit} is broken by {series(f'{symbol} at {cell}' for symbol, cell in held)}"


class Formula(Protocol):
    """A puzzle as clauses, whose literals say that a cell holds a value."""

    def holds(self, cell: int, value: int) -> int: ...

    def may_hold(self, cell: int, value: int) -> bool:
        """False where the clues have ruled it out."""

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


def broken(name: str, cells: Cells, values: Values, board: Board, labels: Sequence[str]) -> Clash:
    filled = [cell for cell in cells if values[cell]]
    held = " ".join(labels[values[cell] - 1] for cell in filled)
    return Broken(name, held, tuple(map(board.cell_name, filled)))


def table_of(allows: Callable[[int, int], Any], size: int) -> Table:
    values = range(1, size + 1)
    return tuple(sum(1 << b - 1 for b in values if allows(a, b)) for a in values)
