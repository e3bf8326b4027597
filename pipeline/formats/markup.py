"""OpenSudoku's XML, and tables in HTML. The parser knows no entities but HTML's own."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from pipeline.errors import RequestError
from pipeline.formats.drawn.grids import take_grids
from pipeline.formats.drawn.rows import Row
from pipeline.formats.entry import Find, Unreadable
from pipeline.formats.oneline import LONGEST_ROW, find_in_field, plain
from pipeline.formats.opensudoku import read_game
from pipeline.formats.table import PUZZLE_NAMES
from pipeline.sudoku.board import Board
from pipeline.text.decoding import MAX_LINE_CHARACTERS

_ENTITY = re.compile(r"<!\s*ENTITY", re.IGNORECASE)
_PUZZLE_TAGS = ("game", *PUZZLE_NAMES)


def read_markup(chunks: Iterable[str], name: str, board: Board | None) -> Iterator[Find]:
    parser, tail = _Parser(board.width if board else None), ""
    for chunk in chunks:
        if _ENTITY.search(tail + chunk):
            raise RequestError(
                f"{name} defines XML entities, which are never expanded. Remove its DOCTYPE."
            )
        tail = chunk[-16:]
        try:
            parser.feed(chunk)
        except AssertionError:  # How the parser rejects a marked section that it does not know.
            yield from parser.finds
            yield Unreadable(parser.getpos()[0], "The markup is broken here. Correct it.")
            return
        yield from parser.finds
        parser.finds.clear()
        if len(parser.rawdata) > MAX_LINE_CHARACTERS:
            raise RequestError(
                f"Line {parser.getpos()[0]} of {name} has a tag longer than the limit of "
                f"{MAX_LINE_CHARACTERS:,} characters. Look for a missing quote or `>`."
            )
    if parser.is_in_collection:
        yield Unreadable(
            parser.getpos()[0], "The file ends before </opensudoku>. Save it again, whole."
        )


class _Parser(HTMLParser):
    def __init__(self, size: int | None) -> None:
        super().__init__()
        self.finds: list[Find] = []
        self.is_in_collection = False
        self._size = size
        self._rows: list[Row] = []
        self._text: str | None = None
        self._text_line = 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, tag = self.getpos()[0], tag.rpartition(":")[2]
        data = dict(attrs).get("data")
        if tag == "opensudoku":
            self.is_in_collection = True
        elif tag in _PUZZLE_TAGS and data is not None:
            self.finds.append(read_game(data, line))
        elif tag == "game" and self.is_in_collection:
            self.finds.append(
                Unreadable(line, 'This game has no data="…". Give its 81 digits there.')
            )
        elif tag in ("tr", "td", "th") or (tag in _PUZZLE_TAGS and not self._rows):
            self._end_cell()
            if tag == "tr":
                self.finds += take_grids(self._rows, self._size, keep=200)
                self._rows.append(Row(line, "fields", ",", []))
            else:
                self._text, self._text_line = "", line
        elif tag == "input" and self._text is not None:
            self.handle_data(dict(attrs).get("value") or "")

    def handle_data(self, data: str) -> None:
        if self._text is not None and len(self._text) < MAX_LINE_CHARACTERS:
            self._text += data

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "opensudoku":
            self.is_in_collection = False
        elif tag in ("td", "th", "tr", "table") or (tag in _PUZZLE_TAGS and not self._rows):
            self._end_cell()
            if tag == "table":
                self.finds += take_grids(self._rows, self._size)

    def _end_cell(self) -> None:
        text, self._text = self._text, None
        if text is None:
            return
        if not self._rows:
            self.finds += filter(None, [find_in_field(text, self._text_line)])
        elif len(self._rows[-1].cells) <= LONGEST_ROW:
            self._rows[-1].cells.append(plain(text).strip()[:20])
