"""Tables: a header names the columns, and each row is a record."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from pipeline.formats.bare import bare_draft
from pipeline.formats.claiming import is_open
from pipeline.formats.finds import Draft, Find, Leftover, ReadContext, Unreadable
from pipeline.formats.limits import MAX_LINES_WITHOUT_A_PUZZLE, no_puzzle_for_long
from pipeline.formats.places import address_of
from pipeline.formats.plain.cells import LONGEST_ROW, has_blanks, is_bare, is_whole
from pipeline.formats.plain.leftovers import has_cells
from pipeline.formats.records.names import FieldRole, plain_name, role_of
from pipeline.formats.records.record import layout_of, no_puzzle, read_record
from pipeline.formats.records.statements import is_count
from pipeline.formats.records.tree import Value
from pipeline.sudoku.board import MIN_SIZE, size_of
from pipeline.text.cell_names import CELL_NAME
from pipeline.text.fields import separators_in, split_fields

_CELL_COLUMN = re.compile(rf"{CELL_NAME.pattern}|(?:c|cell|col|p|x|v)?\d+|[a-z]\d")
_NAME = re.compile(r"\W{0,3}(?:[^\W\d].{0,40})?")
_RULED = re.compile(r"[-=+:| ]+")
_MORE_NAMES = ("name", "title", "level")


class Columns:
    """The columns of a table, which read its rows as records."""

    def __init__(self, keys: Sequence[str], context: ReadContext, puzzles: tuple[int, ...] = ()):
        """`puzzles` are the columns that are known to hold puzzles, whatever their names."""
        names = list(map(plain_name, keys))
        cells = [column for column, name in enumerate(names) if _CELL_COLUMN.fullmatch(name)]
        is_grid = LONGEST_ROW < len(cells) == len({names[column] for column in cells})
        self.cells = cells if is_grid and size_of(len(cells)) else []
        """The columns that each hold one cell, if any. Their grid is read as one more field."""
        if self.cells:
            keys = [*("id" if n in cells else key for n, key in enumerate(keys)), "grid"]
        self.layout = layout = layout_of(tuple(keys), puzzles)
        self.is_plain = not (self.cells or layout.puzzles[1:] or layout.others or layout.statements)
        self._context = context

    def read(self, values: Sequence[Value], line: int) -> list[Find]:
        if self.cells:
            labels = [str(values[column] or "") for column in self.cells]
            values = [*values, labels if any(map(str.strip, labels)) else None]
        finds_in = self._context.finds_in
        return read_record(self.layout, values, lambda place: finds_in(values[place], line))

    def has_puzzle(self, field: str) -> bool:
        finds, board = self._context.finds_in(field, 0), self._context.board
        return any(is_open(find) and is_whole(find.labels, board) for find in finds)

    def read_all(
        self, rows: Iterable[Sequence[Value]], may_be_other: bool = False
    ) -> Iterator[Find]:
        """The finds of all rows, with a fault for each row without a puzzle, if any row has one.

        With `may_be_other`, the table may be about something else, and so be long without a puzzle.
        """
        empty: list[Unreadable] = []
        is_of_puzzles = False
        for line, values in enumerate(rows, 1):
            finds = self.read(values, line)
            if len(empty) == MAX_LINES_WITHOUT_A_PUZZLE and (
                finds or is_of_puzzles or not may_be_other
            ):
                raise no_puzzle_for_long(line)
            if finds:
                yield from empty
                yield from finds
                empty, is_of_puzzles = [], True
            elif len(empty) < MAX_LINES_WITHOUT_A_PUZZLE:
                empty.append(self.fault(values, line))
        # A table of an app's scores may have the number of a `puzzle`, and no puzzles.
        if is_of_puzzles or any(isinstance(fault, Leftover) for fault in empty):
            yield from empty

    def fault(self, values: Sequence[Value], line: int) -> Unreadable:
        """The fault for a row that held no puzzle."""
        address = address_of(dict(zip(self.layout.keys, values, strict=False)))
        if (address and address.numbers[1:]) or sum(has_cells(str(v)) for v in values) >= MIN_SIZE:
            return Leftover(line, "a table with its cells spread over rows or columns")
        if self.cells or not self.layout.puzzles:
            return Unreadable(line, "The row holds no puzzle. Correct it or remove it.")
        column = min(self.layout.puzzles, key=lambda n: is_count(values[n]))
        held = "" if values[column] is None else str(values[column]).strip()
        name = plain_name(self.layout.keys[column]) or "puzzle"
        empty = Unreadable(line, f"The {name} column is empty. Correct the row or remove it.")
        return no_puzzle(held, line) if held else empty


@dataclass
class Table:
    """A table in text, such as CSV."""

    separator: str
    width: int
    columns: Columns
    is_certain: bool
    """False while the header might be a title such as "Sudoku, easy"."""

    @classmethod
    def under(
        cls, header: str, context: ReadContext, following: Callable[[], list[str]] = list
    ) -> Self | None:
        """The table that this line heads. Where no name is known, the rows below must show it."""
        for separator in separators_in(header, also="|"):
            keys = [field.strip(" \"'") for field in split_fields(header, separator)]
            columns = Columns(keys, context)
            if columns.layout.puzzles:
                known = {
                    k for k in keys if role_of(k) != FieldRole.OTHER or k.lower() in _MORE_NAMES
                }
                # Titles above grids that stand side by side have empty columns between them.
                is_certain = len(known) > 1 and 2 * keys.count("") <= len(keys)
                return cls(separator, len(keys), columns, bool(columns.cells) or is_certain)
            if any(keys) and all(map(_NAME.fullmatch, keys)):
                rows = [split_fields(text, separator) for text in following()]
                rows = [row for row in rows if len(row) == len(keys)]
                places = (
                    n for row in rows for n in columns.layout.others if columns.has_puzzle(row[n])
                )
                if puzzles := tuple(sorted(set(places))):
                    return cls(separator, len(keys), Columns(keys, context, puzzles), True)
        return None

    def bare_puzzle(self, text: str, line: int) -> Draft | None:
        """The row's puzzle, found quickly where no other column can change it."""
        if not (self.columns.is_plain and self.is_certain) or '"' in text:
            return None
        fields = text.split(self.separator)
        grid = fields[self.columns.layout.puzzles[0]] if len(fields) == self.width else ""
        return bare_draft(line, grid) if has_blanks(grid) and is_bare(grid) else None

    def find(self, text: str, line: int) -> list[Find]:
        fields = split_fields(text, self.separator)
        if self.columns.cells and len(fields) != self.width:
            return []
        found = self.columns.read(self._padded(fields), line)
        self.is_certain = self.is_certain or any(isinstance(find, Draft) for find in found)
        return found

    def fault(self, text: str, line: int) -> Unreadable | None:
        """What is wrong with a line that held no puzzle, if it is a row of this table."""
        fields = [field.strip() for field in split_fields(text, self.separator)]
        puzzle = self.columns.layout.puzzles[0]
        if not self.is_certain or puzzle >= len(fields) or any(fields[self.width :]):
            return None
        is_note = not any(fields[1:]) and not fields[puzzle] and not fields[0].isdigit()
        if len(fields) == 1 or is_note or _RULED.fullmatch(text):
            return None
        return self.columns.fault(self._padded(fields), line)

    def _padded(self, fields: list[str]) -> list[str]:
        return (fields + [""] * self.width)[: self.width] if len(fields) != self.width else fields
