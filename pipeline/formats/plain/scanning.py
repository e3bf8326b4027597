"""Plain text, line by line. Every line goes to one form, and what none claims to `leftovers`.

The forms are asked in this order: a bare puzzle, a block of lines that starts here, a row of the
table that we are in, a comment, a named format, a header, a puzzle among other words, and last a
row of a drawn grid.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from pipeline.formats.apps.hodoku import STRUCK_TAIL
from pipeline.formats.bare import bare_draft
from pipeline.formats.cages import take_cages
from pipeline.formats.claiming import is_filled
from pipeline.formats.drawn.boards import take_board
from pipeline.formats.drawn.borders import take_bordered
from pipeline.formats.drawn.candidates import take_candidates
from pipeline.formats.drawn.grids import take_grids
from pipeline.formats.drawn.rows import Row, as_row, wide_row
from pipeline.formats.finds import Draft, Find, Item, Leftover, ReadContext, Remark, Unreadable
from pipeline.formats.limits import MAX_LINES_WITHOUT_A_PUZZLE, no_puzzle_for_long
from pipeline.formats.plain.cells import is_bare, plain
from pipeline.formats.plain.leftovers import find_leftover, is_data, unless_marks_are_left
from pipeline.formats.plain.lookahead import Lookahead
from pipeline.formats.plain.named import find_named
from pipeline.formats.plain.oneline import find_on_line, find_with_gaps
from pipeline.formats.plain.remarks import remarks_in, rule_beside, with_remarks
from pipeline.formats.records.table import Table
from pipeline.sudoku.board import GAP, MIN_SIZE, Board
from pipeline.text.decoding import Text
from pipeline.text.fields import separators_in, split_fields

# A 9x9 with at most an id before it, and a solution and short words after it.
_SHORT_WORDS = r"(?:[,;:\t ]++[\w.]{1,12}+(?![\w.]))*+"
_USUAL = re.compile(
    rf"(\w{{1,32}}+[,;\t ]++|)(?![1-9]{{81}})([0-9.]{{81}})({_SHORT_WORDS})"
    rf"(?:[,;:\t ]++([1-9]{{81}})({_SHORT_WORDS}))?[,;\t ]*+"
)
_COMMENT = re.compile(r"\s*(?:#(?!\d+[\s:,;])|//|%|sep=.$)")
_SMALL_AMONG_WORDS = re.compile(r"[^\s|]\s+[^\s|]{16}|[^\s|]{16}\s+[^\s|]")
_NO_ROW = re.compile(r"[\w.]{65}|[a-w]{5}")  # A whole puzzle, or a word of a title.
_SHORT_LINE = 40  # Characters: a framed row of nine, and less than half a 9x9.
_WINDOW = 128  # Lines of rows held back: room for the largest framed grid and what follows it.
_NEIGHBOURS = 8  # How many following lines are read to learn what a table's columns hold.
_STRAYS = "lines of numbers, or rows with other text beside them"

_Found = Row | list[Item]


def read_lines(text: Text, context: ReadContext) -> Iterator[Item]:
    return scan(enumerate(text.lines(), 1), context)


def scan(numbered: Iterable[tuple[int, str]], context: ReadContext) -> Iterator[Item]:
    """The finds and remarks in lines of text, each of which comes with its number."""
    scanner, rows = _Scanner(Lookahead(numbered), context), list[Row]()
    board, size, idle = context.board, scanner.size, 0
    for line, text in scanner.lines:
        is_puzzle = is_bare(text) and not (board and len(text) == board.width)
        if is_puzzle and not rows:
            idle = 0
            yield bare_draft(line, text)
            continue
        above = next((row for row in rows[:-3:-1] if row.kind != "rule"), None) if rows else None
        found: _Found = [Draft(line, text)] if is_puzzle else scanner.read(text, line, above)
        if isinstance(found, Row):
            rows.append(found)
            found = [*take_grids(rows, size, keep=_WINDOW)] if len(rows) >= 2 * _WINDOW else []
        elif rows:
            found = [*take_grids(rows, size), *found]
        idle += 1
        for item in found:
            idle = 0 if type(item) is Draft else idle
            yield item
        if idle > MAX_LINES_WITHOUT_A_PUZZLE:
            raise no_puzzle_for_long(line)
    yield from take_grids(rows, size)


class _Scanner:
    def __init__(self, lines: Lookahead, context: ReadContext) -> None:
        self.lines, self._context = lines, context
        self._board = board = context.board
        self.size = board.size if board else None
        self._takers = (take_bordered, partial(take_board, asked=board), take_cages)
        self._table: Table | None = None
        self._last_usual = ""
        self._gap_line = 0
        self._strays: list[int] = []
        """The line numbers of a run of titles that each have numbers in them."""

    def read(self, text: str, line: int, above: Row | None) -> _Found:
        table = self._table
        if not table and (usual := _usual(text, line)):
            self._last_usual = text
            return [usual]
        if table and (bare := table.bare_puzzle(text, line)):
            return [bare]
        if table and '"' in text:
            text = self.lines.with_quoted_lines(text)
        if not (table and table.is_certain) and (block := self._block(text, line, above)):
            return block
        if table and (finds := self._in_table(table, text, line)):
            return [*finds]
        text = plain(text)
        if not text.strip():
            self._gap_line = line
        if _COMMENT.match(text) and not _starts_with_gap(text, self._board):
            return self._comment(text, line)
        return self._line(text, line)

    def _block(self, text: str, line: int, above: Row | None) -> list[Item]:
        """The finds of a form that starts on this line and takes several lines."""
        is_other = not self._board and _NO_ROW.search(text)
        if (
            not text.strip()
            or is_other
            or (above and above.has_cells and _are_alike(above.text, text))
        ):
            return []
        if any(map(str.isdigit, text)) and (finds := self.lines.take(text, line, take_candidates)):
            return [Remark(line, "state", ""), *finds]
        return [*next(filter(None, (self.lines.take(text, line, t) for t in self._takers)), [])]

    def _in_table(self, table: Table, text: str, line: int) -> list[Find]:
        is_comment = text.startswith(("# ", "//")) and not _starts_with_gap(text, None)
        if is_comment or (not table.is_certain and as_row(plain(text), line, self.size)):
            return []
        return unless_marks_are_left(table.find(text, line), text)

    def _comment(self, text: str, line: int) -> _Found:
        if text[1:2] in ",;\t":  # A column of numbers may be headed #.
            self._table = Table.under(text, self._context) or self._table
        return [*remarks_in(text, line)] or Row(line, "gap", "", [])

    def _line(self, text: str, line: int) -> _Found:
        # The commonest case first: a short line is a row, unless it is a 4x4 with an id or a tail.
        row = as_row(text, line, self.size) if len(text) <= _SHORT_LINE else wide_row(text, line)
        row = None if row and _SMALL_AMONG_WORDS.search(row.text) else row
        if row and not self._table:
            return row
        named = find_named(text, line)
        finds = named or unless_marks_are_left(find_on_line(text, line), text)
        is_counting = finds and isinstance(finds[0], Draft) and isinstance(finds[0].labels, list)
        # Under a header, a row of units or remarks is no new one.
        is_headed = self._table and self._table.is_certain and self._gap_line < line - 1
        following = partial(self.lines.following, 0 if is_headed else _NEIGHBOURS)
        could_head = not named and (is_counting or not finds)
        if could_head and (table := Table.under(text, self._context, following)):
            self._table = table
            return [] if table.is_certain else [*remarks_in(text, line)]
        if self._table and (fault := self._table.fault(text, line)):
            return [fault]
        if row or not finds:
            return row or as_row(text, line, self.size) or self._leftover(text, line)
        if self._has_lost_its_puzzle(finds, text):
            cause = "The puzzle's field is empty, and only its solution is there."
            return [Unreadable(line, f"{cause} Correct the row or remove it.")]
        return with_remarks(finds, text, line)

    def _has_lost_its_puzzle(self, finds: list[Find], text: str) -> bool:
        """Whether a finished grid stands by an empty field, where rows nearby have a puzzle."""
        if not all(map(is_filled, finds)):
            return False
        for separator in separators_in(text, also="| ")[:1]:
            fields = split_fields(text, separator)
            empty = [column for column, field in enumerate(fields) if not field.strip()]
            others = [self._last_usual, *self.lines.following(_NEIGHBOURS)] if empty else []
            rows = (split_fields(other, separator) for other in others)
            if any(find_on_line(row[n], 0) for row in rows for n in empty if n < len(row)):
                return True
        return False

    def _leftover(self, text: str, line: int) -> list[Item]:
        if find := find_leftover(text, line):
            return [find]
        if is_data(text):
            is_next = self._strays and line - self._strays[-1] <= 2  # A rule may come between.
            self._strays = [*self._strays[-MIN_SIZE:], line] if is_next else [line]
            if len(self._strays) == MIN_SIZE:
                return [Leftover(self._strays[0], _STRAYS)]
        return [
            remark._replace(is_about_last=self._gap_line < line - 1 and remark.name != "title")
            for remark in remarks_in(text, line)
        ]


def _are_alike(one: str, other: str) -> bool:
    """Whether two lines could be rows of one grid."""
    return len(one) == len(other) or any(0 < one.count(s) == other.count(s) for s in ",;\t")


def _usual(text: str, line: int) -> Draft | None:
    if not (match := _USUAL.fullmatch(text)):
        return None
    before, puzzle, between, second, after = match.groups("")
    # Unlike a solution, a map of regions repeats a label along its top or down its side.
    if second and not len(set(second[:9])) == len(set(second[::9])) == 9:
        return None
    words = (before if before[:-1].isalpha() else "") + between + after
    has_letters = words.upper() != words.lower()
    is_more = (has_letters and rule_beside(words)) or (between and STRUCK_TAIL.match(between))
    return None if is_more else bare_draft(line, puzzle)


def _starts_with_gap(text: str, board: Board | None) -> bool:
    """Whether a # starts a board on one line, and not a comment or a puzzle that is struck out."""
    found = find_with_gaps(text, 0)
    labels = "".join(found.labels) if found else ""
    is_whole = GAP in labels.lstrip(GAP) or bool(board and len(labels) == board.area)
    return is_whole and "".join(text.split()).startswith(labels)
