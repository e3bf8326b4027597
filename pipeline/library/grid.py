"""A grid of values under a variant's rules. It never changes, so a solution is a new grid."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pipeline.errors import RequestError
from pipeline.formats.reading import read_grid
from pipeline.sudoku.board import BLANK, MAX_SIZE, size_of
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.constraint import Clash
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.sketch import sketch
from pipeline.sudoku.symbols import symbols_named
from pipeline.sudoku.units import canonical_regions
from pipeline.sudoku.variant import Variant

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Grid:
    """A puzzle or a solution, from nested lists, a NumPy array, or text in any form that is read.

    A blank is 0 or None, or `.` in a string. With no `variant`, the size decides: 81 cells make
    a 9x9, or a 9x9-jigsaw if `regions` gives a label for each cell.
    """

    values: tuple[int, ...]
    """Row by row, with 0 for a blank."""
    variant: Variant
    regions: str | None

    def __init__(
        self,
        cells: str | Iterable[Any] | Grid,
        variant: str | Variant | None = None,
        *,
        regions: str | None = None,
        symbols: str | None = None,
    ) -> None:
        if isinstance(cells, Grid):
            variant, regions = variant or cells.variant, regions or cells.regions
            cells = cells.values
        variant = variant_named(variant) if isinstance(variant, str) else variant
        regions = "".join(regions.split()) if regions else None
        items = cells if isinstance(cells, str) else _flatten(cells)
        if any(isinstance(item, str) for item in items):
            labels = items if isinstance(items, str) else list(map(_label, items))
            self._hold(
                read_grid(labels, variant, symbols_named(symbols) if symbols else None, regions)
            )
        else:
            self._hold(_from_numbers(items, variant, regions))

    @classmethod
    def _of(cls, puzzle: Puzzle) -> Grid:
        grid = object.__new__(cls)
        grid._hold(puzzle)
        return grid

    def _hold(self, puzzle: Puzzle) -> None:
        vars(self).update(values=puzzle.values, variant=puzzle.variant, regions=puzzle.regions)

    @property
    def _puzzle(self) -> Puzzle:
        return Puzzle(self.variant, self.text, self.regions)

    def _filled(self, values: Sequence[int]) -> Grid:
        return Grid._of(self._puzzle.with_clues(self.variant.board.text_of(values)))

    @property
    def size(self) -> int:
        return self.variant.size

    @property
    def rules(self) -> Variant:
        """The variant, with this grid's own regions among its units if it is a jigsaw."""
        return self._puzzle.rules

    @property
    def text(self) -> str:
        """One line in the bank's notation: 1-9A-P, with `.` for a blank."""
        return self.variant.board.text_of(self.values)

    @property
    def clues(self) -> int:
        """How many cells are filled."""
        return len(self.values) - self.values.count(0)

    def row(self, index: int) -> tuple[int, ...]:
        start = _within(index, self.size, "row") * self.size
        return self.values[start : start + self.size]

    def column(self, index: int) -> tuple[int, ...]:
        return self.values[_within(index, self.size, "column") :: self.size]

    def box(self, x: int, y: int) -> tuple[int, ...]:
        """The box that is `x` across and `y` down: (1, 0) is the top middle one of a 9x9."""
        boxes = sorted(unit.cells for unit in self.variant.units_of_kind("box"))
        if not boxes:
            raise RequestError(f"A {self.variant.name} grid has no boxes.")
        across = sum(cells[0] < self.size for cells in boxes)
        down = len(boxes) // across
        index = _within(y, down, "box row") * across + _within(x, across, "box column")
        return tuple(self.values[cell] for cell in boxes[index])

    def rows(self) -> list[list[int]]:
        return [list(self.row(index)) for index in range(self.size)]

    def clashes(self) -> tuple[Clash, ...]:
        """Each symbol that a unit holds more than once, with its cells. Blanks break no rule."""
        return self._puzzle.clashes()

    def is_solved(self) -> bool:
        """Whether every unit holds each symbol once."""
        return self._puzzle.is_finished and not self.clashes()

    def is_isomorph(self, other: Grid) -> bool:
        """Whether renaming symbols, and moving cells so that units stay units, gives the other."""
        from pipeline.sudoku.isomorph import are_isomorphs

        return are_isomorphs(self._puzzle, other._puzzle)

    def __getitem__(self, place: tuple[int, int]) -> int:
        row, column = place
        return self.row(row)[_within(column, self.size, "column")]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self.values == other.values and self.rules.same_rules(other.rules)

    def __hash__(self) -> int:
        return hash(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        if copy is False:
            raise ValueError("a grid cannot share its memory with an array")
        return np.array(self.rows(), dtype)

    def __str__(self) -> str:
        return sketch(self._puzzle)

    def _repr_svg_(self) -> str:
        from pipeline.pages.grid.screen import screen_svg

        board, names = self.variant.board, {n for clash in self.clashes() for n in clash.cells}
        return screen_svg(
            self._puzzle, clashing={c for c in board.cells if board.cell_name(c) in names}
        )

    def __repr__(self) -> str:
        regions = f", regions={self.regions!r}" if self.regions else ""
        return f"Grid({self.text!r}, {self.variant.name!r}{regions})"


def _within(index: int, count: int, what: str) -> int:
    if not 0 <= index < count:
        raise IndexError(f"There is no {what} {index}: they run from 0 to {count - 1}.")
    return index


def _flatten(cells: Iterable[Any]) -> str | list[Any]:
    if not isinstance(cells, Iterable) or getattr(cells, "ndim", 1) == 0:
        raise RequestError("Make a grid from nested lists, a NumPy array or a string.")
    items = list(cells.to_numpy() if hasattr(cells, "to_numpy") else cells)
    if len(items) > MAX_SIZE or not all(isinstance(row, Iterable) for row in items):
        return items
    if all(isinstance(row, str) for row in items):
        return "\n".join(item or BLANK for item in items)
    rows = [list(row) for row in items]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise RequestError(
                f"Row {number} has {len(row)} cells, and a grid of {len(rows)} rows needs "
                f"{len(rows)} in each."
            )
    return [item for row in rows for item in row]


def _label(item: object) -> str:
    return "" if item is None else str(item)


def _from_numbers(items: Sequence[Any], variant: Variant | None, regions: str | None) -> Puzzle:
    if variant is None:
        if (size := size_of(len(items))) is None:
            raise RequestError(
                f"{len(items)} cells make no grid from 4x4 to 25x25. Give every cell, even blanks."
            )
        variant = variant_named(f"{size}x{size}" + ("-jigsaw" if regions else ""))
    if len(items) != variant.board.area:
        raise RequestError(
            f"A {variant.name} grid has {variant.board.area} cells, not {len(items)}."
        )
    variant.with_regions(regions)  # Raises, naming what is wrong with them.
    # pandas and NumPy mark an empty cell with NaN, the one value that differs from itself.
    values = [0 if _is_missing(item) else item for item in items]
    for cell, value in enumerate(values):
        is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not is_number or value not in range(variant.size + 1):
            raise RequestError(
                f"{variant.cell_name(cell)} holds {value!r}. "
                f"Use 1 to {variant.size}, and 0 or None for a blank."
            )
    clues = variant.board.text_of(map(int, values))
    return Puzzle(variant, clues, regions and canonical_regions(regions))


def _is_missing(item: object) -> bool:
    return item is None or (isinstance(item, numbers.Real) and item != item)
