"""CSV and its kin: a header names the columns, and each row holds a puzzle."""

import re
from dataclasses import dataclass
from typing import Self

from pipeline.errors import RequestError
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.marks import MARK_NAMES, unless_marks_are_left, with_marks
from pipeline.formats.oneline import LONGEST_ROW, find_in_field
from pipeline.sudoku.board import size_of
from pipeline.sudoku.symbols import symbols_named
from pipeline.text.fields import separators_in, split_fields

# Names of columns, and of keys in JSON, the likeliest first.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quizzes", "quiz", "question", "givens", "problem", "mission"),
    *("board", "grid", "sudoku", "cells", "input", "clues"),
)
SOLUTION_NAMES = ("solution", "solutions", "answer", "answers", "solved", "saved", "state")
REGION_NAMES = ("regions", "regionmap", "layout")
_OTHER_NAMES = ("id", "name", "source", "rating", "difficulty", "variant")
_KNOWN_NAMES = {*PUZZLE_NAMES, *SOLUTION_NAMES, *REGION_NAMES, *MARK_NAMES, *_OTHER_NAMES}
_CELL_NAME = re.compile(r"r\d+c\d+|(?:c|cell|col|p|x|v)?\d+|[a-z]\d")
_ORDINARY = re.compile(r"[0-9A-P.]{36,}")


def column_name(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def with_details(find: Find, regions: str | None, variant: str | None, symbols: str | None) -> Find:
    """The find with what the other fields of its record say."""
    if isinstance(find, Unreadable) or not (regions or variant or symbols):
        return find
    try:
        named = symbols_named(symbols) if symbols else None
    except RequestError as error:
        return Unreadable(find.line, str(error))
    labels = re.findall(r"\w+", (regions or "").removesuffix(".0"))
    region_map = labels if len(labels) == len(find.labels) else "".join(labels)
    return find._replace(
        regions=region_map or find.regions,
        rules=variant or find.rules,
        symbols=find.symbols or named,
    )


@dataclass
class Table:
    separator: str
    names: list[str]
    puzzles: list[int]
    """The columns that may hold the puzzle."""
    cells: list[int]
    """The columns of a table that has one for each cell."""
    details: tuple[int | None, ...]
    marks: list[int]
    is_certain: bool
    """False while the header might be a title such as "Sudoku, easy"."""

    @classmethod
    def under(cls, header: str) -> Self | None:
        """The table that this line heads, if it heads one."""
        for separator in separators_in(header, also="|"):
            names = [column_name(field) for field in split_fields(header, separator)]
            puzzles = [names.index(name) for name in PUZZLE_NAMES if name in names]
            cells = [column for column, name in enumerate(names) if _CELL_NAME.fullmatch(name)]
            if not (LONGEST_ROW < len(cells) == len({names[column] for column in cells})):
                cells = []
            if puzzles or size_of(len(cells)):
                details = tuple(
                    next((names.index(name) for name in choices if name in names), None)
                    for choices in (REGION_NAMES, ("variant",), ("symbols",))
                )
                is_certain = bool(cells) or len(_KNOWN_NAMES.intersection(names)) > 1
                marks = [names.index(name) for name in MARK_NAMES if name in names]
                return cls(separator, names, puzzles, cells, details, marks, is_certain)
        return None

    def find(self, text: str, line: int) -> Find | None:
        fields = split_fields(text, self.separator)
        find = self._puzzle(fields, line)
        if find is None:
            return None
        self.is_certain = True
        for column in self.marks:
            find = with_marks(find, self.names[column], _detail(fields, column))
        find = unless_marks_are_left(find, text)
        if self.details == (None, None, None):
            return find
        regions, variant, symbols = (_detail(fields, column) for column in self.details)
        return with_details(find, regions, variant, symbols)

    def fault(self, text: str, line: int) -> Unreadable | None:
        """What is wrong with a line that held no puzzle, if it is a row of this table."""
        fields = [field.strip() for field in split_fields(text, self.separator)]
        if not (self.is_certain and self.puzzles and self.puzzles[0] < len(fields)):
            return None
        held = fields[self.puzzles[0]]
        is_note = not held and not any(fields[1:]) and not fields[0].isdigit()
        is_rule = bool(re.fullmatch(r"[-=+:| ]+", text))
        if len(fields) == 1 or is_rule or is_note or any(fields[len(self.names) :]):
            return None
        what = f"holds {held[:40]!r}, which is no puzzle" if held else "is empty"
        column = self.names[self.puzzles[0]]
        return Unreadable(line, f"The {column} column {what}. Correct the row or remove it.")

    def _puzzle(self, fields: list[str], line: int) -> Find | None:
        for column in self.puzzles:
            if column < len(fields):
                if _ORDINARY.fullmatch(fields[column]):
                    return Draft(line, fields[column])
                if find := find_in_field(fields[column], line):
                    return find
        if self.cells and len(fields) == len(self.names) and any(map(str.strip, fields)):
            return Draft(line, [fields[column] for column in self.cells])
        return None


def _detail(fields: list[str], column: int | None) -> str | None:
    text = fields[column].strip() if column is not None and column < len(fields) else ""
    return None if text.lower() in ("", "null", "none", "nan", "na", "n/a", "-") else text
