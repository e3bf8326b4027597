"""Tables: a header names the columns, and each row is a record."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pipeline.formats.entry import Draft, Find, Unreadable, bare_draft
from pipeline.formats.plain.cells import LONGEST_ROW, is_bare, is_finished, is_map
from pipeline.formats.plain.field import find_in_field
from pipeline.formats.records.literals import Value
from pipeline.formats.records.marks import unless_marks_are_left
from pipeline.formats.records.names import Role, plain_name, role_of
from pipeline.formats.records.record import Layout, layout_of, read_record
from pipeline.sudoku.board import MAX_SIZE, size_of
from pipeline.text.fields import separators_in, split_fields

_CELL_NAME = re.compile(r"r\d+c\d+|(?:c|cell|col|p|x|v)?\d+|[a-z]\d")
_NAME = re.compile(r"\W{0,3}(?:[^\W\d].{0,40})?")
_RULED = re.compile(r"[-=+:| ]+")
_MORE_NAMES = ("name", "title", "level")


@dataclass(frozen=True)
class Columns:
    """Those of any table, whether its rows are text or typed values."""

    layout: Layout
    cells: tuple[int, ...]
    """If there is a column for each cell. Their grid is then a field after the last."""

    @classmethod
    def named(cls, keys: Sequence[str]) -> Self:
        names = list(map(plain_name, keys))
        cells = tuple(column for column, name in enumerate(names) if _CELL_NAME.fullmatch(name))
        is_grid = LONGEST_ROW < len(cells) == len({names[column] for column in cells})
        if not (is_grid and size_of(len(cells))):
            return cls(layout_of(tuple(keys)), ())
        layout = layout_of((*("id" if n in cells else key for n, key in enumerate(keys)), "grid"))
        return cls(layout, cells)

    def read(
        self, values: Sequence[Value], line: int, finds_in: Callable[[Value, int], list[Find]]
    ) -> list[Find]:
        if not self.cells:
            return read_record(self.layout, values, lambda place: finds_in(values[place], line))
        labels = [str(values[column] or "") for column in self.cells]
        grid: list[Find] = [Draft(line, labels)] if any(map(str.strip, labels)) else []
        return read_record(
            self.layout,
            [*values, None],
            lambda place: finds_in(values[place], line) if place < len(values) else grid,
        )

    def read_all(
        self, rows: Iterable[Sequence[Value]], finds_in: Callable[[Value, int], list[Find]]
    ) -> Iterator[Find]:
        """Nothing at all if no name and no row says that the table is one of puzzles."""
        is_of_puzzles = bool(self.layout.puzzles)
        for line, values in enumerate(rows, 1):
            if finds := self.read(values, line, finds_in):
                if not is_of_puzzles:
                    yield from (self.fault((), earlier) for earlier in range(1, line))
                is_of_puzzles = True
                yield from finds
            elif is_of_puzzles:
                yield self.fault(values, line)

    def fault(self, values: Sequence[Value], line: int) -> Unreadable:
        """For a row that held no puzzle."""
        if self.cells or not self.layout.puzzles:
            return Unreadable(line, "The row holds no puzzle. Correct it or remove it.")
        column = self.layout.puzzles[0]
        held = "" if values[column] is None else str(values[column]).strip()
        what = f"holds {held[:40]!r}, which is no puzzle" if held else "is empty"
        name = plain_name(self.layout.keys[column]) or "puzzle"
        return Unreadable(line, f"The {name} column {what}. Correct the row or remove it.")


@dataclass
class Table:
    """CSV and its kin."""

    separator: str
    width: int
    columns: Columns
    is_certain: bool
    """False while the header might be a title such as "Sudoku, easy"."""

    @classmethod
    def under(cls, header: str, following: Callable[[], list[str]] = list) -> Self | None:
        """The table that this line heads. Where no name is known, the rows below must show it."""
        for separator in separators_in(header, also="|"):
            keys = [field.strip(" \"'") for field in split_fields(header, separator)]
            columns = Columns.named(keys)
            if columns.layout.puzzles:
                known = {k for k in keys if role_of(k) != Role.OTHER or k.lower() in _MORE_NAMES}
                return cls(separator, len(keys), columns, bool(columns.cells) or len(known) > 1)
            if any(keys) and all(map(_NAME.fullmatch, keys)):
                rows = [split_fields(text, separator) for text in following()]
                if puzzles := _puzzle_columns(columns.layout, rows):
                    others = tuple(n for n in columns.layout.others if n not in puzzles)
                    layout = columns.layout._replace(puzzles=puzzles, others=others)
                    return cls(separator, len(keys), Columns(layout, ()), True)
        return None

    def bare_puzzle(self, text: str, line: int) -> Draft | None:
        """The quick way through a table of nothing but puzzles, solutions and the like."""
        if not (self._is_plain and self.is_certain) or '"' in text or "{" in text:
            return None
        fields = text.split(self.separator)
        grid = fields[self.columns.layout.puzzles[0]] if len(fields) == self.width else ""
        has_blanks = "." in grid or grid.count("0") > MAX_SIZE
        return bare_draft(line, grid) if has_blanks and is_bare(grid) else None

    def find(self, text: str, line: int) -> list[Find]:
        fields = split_fields(text, self.separator)
        if self.columns.cells and len(fields) != self.width:
            return []
        found = self.columns.read(self._padded(fields), line, finds_in_text)
        self.is_certain = self.is_certain or bool(found)
        return [unless_marks_are_left(find, text) for find in found] if "{" in text else found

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

    @cached_property
    def _is_plain(self) -> bool:
        layout = self.columns.layout
        return not (self.columns.cells or layout.puzzles[1:] or layout.states or layout.statements)

    def _padded(self, fields: list[str]) -> list[str]:
        return (fields + [""] * self.width)[: self.width] if len(fields) != self.width else fields


def finds_in_text(value: Value, line: int) -> list[Find]:
    find = find_in_field(str(value), line)
    return [find] if find else []


def _puzzle_columns(layout: Layout, rows: list[list[str]]) -> tuple[int, ...]:
    """Those of unknown name in which a row as wide as the header has a whole grid with blanks."""
    rows = [row for row in rows if len(row) == len(layout.keys)]
    finds = {n: [find_in_field(row[n], 0) for row in rows] for n in layout.others}
    return tuple(column for column, found in finds.items() if any(map(_is_puzzle, found)))


def _is_puzzle(find: Find | None) -> bool:
    labels = find.labels if isinstance(find, Draft) else ""
    return bool(size_of(len(labels))) and not is_finished(labels) and not is_map(labels)
