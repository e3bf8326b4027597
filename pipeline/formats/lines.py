"""Plain text, line by line: puzzles on one line, tables with a header, and grids in rows."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from pipeline.errors import RequestError
from pipeline.formats.drawn.boards import take_board
from pipeline.formats.drawn.grids import take_grids
from pipeline.formats.drawn.rows import Row, as_row
from pipeline.formats.entry import Draft, Find
from pipeline.formats.marks import unless_marks_are_left
from pipeline.formats.oneline import find_on_line, find_remains, find_with_gaps, plain
from pipeline.formats.table import Table
from pipeline.formats.writer import BankRow, Writer
from pipeline.sudoku.board import GAP, Board
from pipeline.sudoku.puzzle import PUZZLE_COLUMNS
from pipeline.sudoku.spelling import read_labels
from pipeline.sudoku.symbols import STANDARD
from pipeline.text.decoding import MAX_LINE_CHARACTERS

_ORDINARY = re.compile(r"[0-9.]{49,}|[0-6.]{36,}|[0-9A-P.]{100,}")
# A 9x9 with at most an id before it, and a solution and short words after it.
_SHORT_WORDS = r"(?:[,;:\t ]++[\w.]{1,12}+(?![\w.]))*+"
_USUAL = re.compile(
    rf"(?:\w{{1,32}}+[,;\t ]++)?([0-9.]{{81}}){_SHORT_WORDS}"
    rf"(?:[,;:\t ]++([1-9]{{81}}){_SHORT_WORDS})?[,;\t ]*+"
)
_COMMENT = re.compile(r"\s*(?:#(?!\d+[\s:,;])|//|%|sep=.$)")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')
_CLOSING_QUOTE = re.compile(r'(?:[^"]|"")*+"(?=[,;\t\n]|$)')
_SMALL_AMONG_WORDS = re.compile(r"[^\s|]\s+[^\s|]{16}|[^\s|]{16}\s+[^\s|]")
_LONGEST_FIELD = 60  # Lines. Past that, an opening quote was a stray one.
_WINDOW = 128  # Lines of rows held back: room for the largest framed grid and what follows it.


def read_lines(lines: Iterable[str], board: Board | None, first_line: int = 1) -> Iterator[Find]:
    """`board` is the variant's, if one was asked for."""
    source, size = _Records(lines, first_line), board.width if board else None
    longest_row = size or 0
    rows: list[Row] = []
    table: Table | None = None
    for line, text in source:
        found: Row | list[Find]
        if table and '"' in text:
            text = source.with_quoted_lines(text)
        if len(text) > longest_row and _ORDINARY.fullmatch(text):
            found = [Draft(line, text)]
        elif not table and (usual := _USUAL.fullmatch(text)) and _is_no_map(usual[2]):
            found = [Draft(line, usual[1])]
        elif _may_start_board(text, rows, table) and (drawn := source.board(text, line, board)):
            found = drawn
        elif table and (find := _in_table(table, text, line, size)):
            found = [find]
        else:
            found, table = _read_line(plain(text), line, table, board)
        if isinstance(found, Row):
            rows.append(found)
            if len(rows) >= 2 * _WINDOW:
                yield from take_grids(rows, size, keep=_WINDOW)
        else:
            if rows:
                yield from take_grids(rows, size)
            yield from found
    yield from take_grids(rows, size)


def _is_no_map(second: str | None) -> bool:
    """Unlike a solution, a map of regions repeats a label along its top or down its side."""
    return second is None or len(set(second[:9])) == len(set(second[::9])) == 9


def _may_start_board(text: str, rows: list[Row], table: Table | None) -> bool:
    goes_on = rows and rows[-1].has_cells and len(rows[-1].text) == len(text)
    return not (goes_on or (table and table.is_certain))


def _in_table(table: Table, text: str, line: int, size: int | None) -> Find | None:
    is_comment = text.startswith(("# ", "//")) and not _starts_with_gap(text, None)
    if is_comment or (not table.is_certain and as_row(plain(text), line, size)):
        return None
    return table.find(text, line)


def _starts_with_gap(text: str, board: Board | None) -> bool:
    """Whether a # starts a board on one line, and not a comment or a puzzle that is struck out."""
    found = find_with_gaps(text, 0)
    labels = "".join(found.labels) if found else ""
    is_whole = GAP in labels.lstrip(GAP) or bool(board and len(labels) == board.area)
    return is_whole and "".join(text.split()).startswith(labels)


def _read_line(
    text: str, line: int, table: Table | None, board: Board | None
) -> tuple[Row | list[Find], Table | None]:
    """What a line holds, and the table that the next line is in."""
    size = board.width if board else None
    if _COMMENT.match(text) and not _starts_with_gap(text, board):
        headed = Table.under(text) if text[1:2] in ",;\t" else None
        return Row(line, "gap", "", []), headed or table
    # The commonest case first: a short line is a row, unless it is a 4x4 with an id or a tail.
    row = as_row(text, line, size) if len(text) <= 40 else None
    if row and not table and not _SMALL_AMONG_WORDS.search(row.text):
        return row, table
    finds = [unless_marks_are_left(find, text) for find in find_on_line(text, line)]
    is_counting = finds and isinstance(finds[0], Draft) and isinstance(finds[0].labels, list)
    if (is_counting or not finds) and (headed := Table.under(text)):
        return [], headed
    if table and (fault := table.fault(text, line)):
        return [fault], table
    if row and not _SMALL_AMONG_WORDS.search(row.text):
        return row, table
    return finds or as_row(text, line, size) or find_remains(text, line), table


class _Records:
    """Numbered lines, which can be taken together where a quoted field or a board has several."""

    def __init__(self, lines: Iterable[str], first_line: int) -> None:
        self._lines = enumerate(lines, first_line)
        self._ahead: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for numbered in self._lines:
            yield numbered
            while self._ahead:
                yield self._ahead.popleft()

    def board(self, text: str, line: int, asked: Board | None) -> list[Find]:
        """What starts on this line, if it is a board in rows. Its other lines are passed over."""
        finds, count = take_board(chain([text], self._peek()), line, asked) or ([], 1)
        for _ in range(count - 1):
            self._ahead.popleft()
        return finds

    def _peek(self) -> Iterator[str]:
        yield from [text for _, text in self._ahead]
        for numbered in self._lines:
            self._ahead.append(numbered)
            yield numbered[1]

    def with_quoted_lines(self, text: str) -> str:
        while text.count('"') % 2 and _OPEN_QUOTE.search(text) and len(text) < MAX_LINE_CHARACTERS:
            self._ahead += islice(self._lines, max(0, _LONGEST_FIELD - len(self._ahead)))
            closing = _CLOSING_QUOTE.match("\n".join(more for _, more in self._ahead))
            if not closing:
                break
            for _ in range(closing[0].count("\n") + 1):
                text += "\n" + self._ahead.popleft()[1]
        return text


class LinesWriter(Writer):
    """The puzzle, then only what a reader could not tell: regions, variant and symbols."""

    name, columns, takes_symbols = "lines", PUZZLE_COLUMNS, True

    def can_carry(self) -> bool:
        return not self.variant.mark_kinds

    @cached_property
    def _variant_name(self) -> str | None:
        size = self.variant.size
        is_implied = self.variant.name in (f"{size}x{size}", f"{size}x{size}-jigsaw")
        return None if is_implied else self.variant.name

    def line(self, row: BankRow) -> str:
        puzzle = self.symbols.spell(row["puzzle"], self.variant.size)
        words = [puzzle, row["regions"], self._variant_name]
        if self.symbols is not STANDARD and not self._shows_symbols(puzzle, row["puzzle"]):
            words.append(f"symbols={self.symbols.name_at(self.variant.size)}")
        return " ".join(filter(None, words))

    def _shows_symbols(self, spelled: str, puzzle: str) -> bool:
        with suppress(RequestError):
            labels = spelled.split() if " " in spelled else spelled
            reading = read_labels([cell for cell in labels if cell != GAP], self.variant.board)
            return reading.puzzle == puzzle and not reading.doubt
        return False
