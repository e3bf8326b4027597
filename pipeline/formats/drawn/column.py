"""One cell a line, which is how a word processor's table comes out when it is pasted as text."""

from collections.abc import Iterator

from pipeline.formats.entry import Draft
from pipeline.formats.plain.cells import LABEL, plain
from pipeline.sudoku.board import Board, size_of
from pipeline.text.decoding import Text

_LONGEST = 4096  # Characters: room for 625 cells and their padding.


def is_column(start: str) -> bool:
    cells = _cells(start) if len(start) < _LONGEST else []
    return bool(size_of(len(cells)) and any(cells) and all(map(LABEL.fullmatch, cells)))


def read_column(text: Text, board: Board | None) -> Iterator[Draft]:
    yield Draft(1, _cells(text.start))


def _cells(text: str) -> list[str]:
    return [line.strip() for line in plain(text).removesuffix("\n").split("\n")]
