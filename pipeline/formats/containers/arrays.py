"""NumPy's .npy and .npz, a puzzle at a time. An array of objects is a pickle, and is refused.

An array has a row or a square for each puzzle, or two where the solution stands beside it. The
arrays of an .npz are the columns of a table if they are equally long, and else each its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from math import prod
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from pipeline.errors import RequestError
from pipeline.formats.containers.unpacking import MAX_HELD_BYTES, naming_damage, too_large
from pipeline.formats.drawn.grids import are_small_puzzles
from pipeline.formats.finds import FilePart, Find, ReadContext
from pipeline.formats.gaps import BUILT_IN
from pipeline.formats.records.names import FieldRole, role_of
from pipeline.formats.records.table import Columns
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE, Board, size_of
from pipeline.text.data import START_BYTES, Data

_DIGITS = bytes(range(ord("0"), ord("9") + 1)).ljust(256)
_GRID_ROLES = (FieldRole.PUZZLE, FieldRole.OTHER, FieldRole.SOLUTION, FieldRole.STATE)
_SQUARE_OF_SQUARES = ((16, 16), (25, 25))


def read_npy(data: Data, context: ReadContext) -> Iterator[Find]:
    array = _Array.at(data, context.board)
    array.require_grids()
    return _rows({"grid": array}, {}, context)


def read_npz(name: str, members: Mapping[str, Data], context: ReadContext) -> Iterator[FilePart]:
    arrays = {
        k: _Array.at(data, context.board)
        for k, data in members.items()
        if role_of(k) != FieldRole.IDLE
    }
    counts = {array.count for array in arrays.values() if array.holds_grids and array.count > 1}
    shared: dict[str, str] = {}
    tables: dict[int, dict[str, _Array]] = defaultdict(dict)
    for key, array in arrays.items():
        if array.count == 1 and len(array.shape) == 1 and array.shape[0] in counts:
            array.count, array.holds_grids = array.shape[0], False  # 81 ratings are no grid.
        if role_of(key) == FieldRole.PUZZLE and len(array.shape) > 1:
            array.require_grids()
        if array.count == 1 and not (array.holds_grids and role_of(key) in _GRID_ROLES):
            shared[key] = next(array.rows())[0]
        else:
            tables[array.count][key] = array
    for table in tables.values():
        keys = [
            key for key in table if role_of(key) != FieldRole.SOLUTION and table[key].holds_grids
        ]
        place = f"{name}[{keys[0]}]" if keys and len(tables) > 1 else name
        yield FilePart(
            place, "a set of NumPy arrays", _rows(table, shared, context) if keys else iter(())
        )


def _rows(
    arrays: Mapping[str, "_Array"], shared: Mapping[str, str], context: ReadContext
) -> Iterator[Find]:
    keys = [key for key, array in arrays.items() for _ in range(array.fields)]
    rows = zip(*(array.rows() for array in arrays.values()), strict=True)
    values = ([*chain(*row), *shared.values()] for row in rows)
    return Columns([*keys, *shared], context).read_all(values)


@dataclass
class _Array:
    data: Data
    shape: tuple[int, ...]
    is_transposed: bool
    dtype: np.dtype[Any]
    count: int = 0
    fields: int = 1
    """How many grids stand side by side in each of the `count` rows."""
    holds_grids: bool = False

    @classmethod
    def at(cls, data: Data, board: Board | None) -> "_Array":
        with naming_damage(data.name, ValueError, SyntaxError, TokenError, TypeError):
            is_first = npy.read_magic(data.stream) == (1, 0)
            header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
            array = cls(data, *header(data.stream))
        if array.dtype.hasobject:
            raise RequestError(
                f"{data.name} holds Python objects, which could run code and are never loaded. "
                "Save the arrays as numbers or as strings."
            )
        if array.dtype.kind not in "biufUS" or min(array.shape, default=0) < 0:
            raise RequestError(
                f"{data.name} holds an array of {str(array.dtype)[:60]}. "
                "Save it as numbers or as strings."
            )
        array._divide(board)
        return array

    def require_grids(self) -> None:
        if not self.holds_grids:
            raise RequestError(
                f"{self.data.name} has an array of the shape {self.shape}, which holds no grids. "
                "Give a row or a square for each puzzle, with a number for each cell."
            )

    def _divide(self, board: Board | None) -> None:
        axes = tuple(length for length in self.shape if length != 1)
        boards = [each for each in (board, *BUILT_IN) if each]
        if self.dtype.kind in "US" and self._characters() >= MIN_SIZE**2:
            self.count, self.holds_grids = axes[0] if axes else 1, True
            self.fields = prod(axes[1:])
            return
        for outer in (axes[:-2], axes[:-1]):
            grid = axes[len(outer) :]
            is_square = len(grid) == 2 and grid[0] == grid[1] and MIN_SIZE <= grid[0] <= MAX_SIZE
            is_row = len(grid) == 1 and size_of(grid[0])
            is_board = any(grid in ((each.height, each.width), (each.area,)) for each in boards)
            if not outer and grid in _SQUARE_OF_SQUARES and self._has_small_puzzles(board):
                continue
            if (is_square or is_row or is_board) and outer[1:] in ((), (2,)):
                self.count, self.fields = (*outer, 1, 1)[:2]
                self.holds_grids = True
                return
        self.count = self.shape[0] if self.shape else 1

    def _characters(self) -> int:
        return self.dtype.itemsize // np.dtype(f"{self.dtype.kind}1").itemsize

    def _has_small_puzzles(self, board: Board | None) -> bool:
        size = prod(self.shape) * self.dtype.itemsize
        start = self.data.stream.peek()[:size]
        if len(start) < size:
            return False
        rows = np.frombuffer(start, self.dtype).reshape(max(self.shape), -1)
        labels = [
            list(map(_label, row)) for row in (rows.T if self.is_transposed else rows).tolist()
        ]
        return are_small_puzzles(labels, board.width if board else None)

    def rows(self) -> Iterator[list[str]]:
        """The array's rows, with each field as the text that it would be in a table."""
        for block in self._blocks():
            texts = _texts(block.reshape(len(block) * self.fields, -1))
            yield from (texts[n : n + self.fields] for n in range(0, len(texts), self.fields))

    def _blocks(self) -> Iterator[NDArray[Any]]:
        width = prod(self.shape) // max(self.count, 1)
        row_bytes = width * self.dtype.itemsize
        step = max(1, START_BYTES // max(row_bytes, 1))
        if not row_bytes:
            raise RequestError(f"{self.data.name} holds an empty array. Save it again.")
        if self.is_transposed:  # Stored cell by cell, so no puzzle is whole before the end.
            whole = self._read(self.count * row_bytes).reshape(self.shape, order="F")
            rows = whole.reshape(self.count, width)
            yield from (rows[start : start + step] for start in range(0, self.count, step))
            return
        for start in range(0, self.count, step):
            yield self._read(min(step, self.count - start) * row_bytes).reshape(-1, width)

    def _read(self, size: int) -> NDArray[Any]:
        if size > MAX_HELD_BYTES:
            raise too_large(self.data.name, MAX_HELD_BYTES)
        if len(data := self.data.stream.read(size)) < size:
            raise RequestError(f"{self.data.name} is cut short. Save or copy it again.")
        if self.dtype.kind == "U":  # NumPy does not check that its characters are any.
            with naming_damage(self.data.name, UnicodeError):
                data.decode("utf-32-be" if self.dtype.byteorder == ">" else "utf-32-le")
        return np.frombuffer(data, self.dtype)


def _texts(rows: NDArray[Any]) -> list[str]:
    width = rows.shape[1]
    if rows.dtype.kind in "iuf" and width >= MIN_SIZE**2 and np.isin(rows, range(10)).all():
        text = rows.astype(np.uint8).tobytes().translate(_DIGITS).decode()
        return [text[start : start + width] for start in range(0, len(text), width)]
    blank = "." if width > 1 else ""
    return [" ".join(_label(cell) or blank for cell in row) for row in rows.tolist()]


def _label(cell: object) -> str:
    text = cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
    return "" if text == "nan" else text.removesuffix(".0") if isinstance(cell, float) else text
