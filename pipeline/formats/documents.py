"""Which reader a text goes to. Each format has a cheap test of how its own text starts."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pipeline.formats.apps.ksudoku import is_ksudoku, read_ksudoku
from pipeline.formats.apps.sadman import is_sadman, read_sadman
from pipeline.formats.drawn.column import is_column, read_column
from pipeline.formats.entry import Part
from pipeline.formats.markup.html import is_html, read_html
from pipeline.formats.markup.xml import is_xml, read_xml
from pipeline.formats.opensudoku import is_opensudoku, read_opensudoku
from pipeline.formats.plain.passages import joined
from pipeline.formats.plain.remarks import Item
from pipeline.formats.plain.scanning import scan
from pipeline.formats.records.scripts import is_script, read_script
from pipeline.sudoku.board import Board
from pipeline.text.decoding import Text


class _Format(NamedTuple):
    kind: str
    starts: Callable[[str], object]
    read: Callable[[Text, Board | None], Iterator[Item]]


def _read_lines(text: Text, board: Board | None) -> Iterator[Item]:
    return scan(enumerate(text.lines(), 1), board)


_FORMATS = (
    _Format("an OpenSudoku collection", is_opensudoku, read_opensudoku),
    _Format("a KSudoku file", is_ksudoku, read_ksudoku),
    _Format("a SadMan file", is_sadman, read_sadman),
    _Format("a web page", is_html, read_html),
    _Format("XML of a kind that is not known here", is_xml, read_xml),
    _Format("a column of cells", is_column, read_column),
    _Format("JSON or a script", is_script, read_script),
    _Format("plain text", lambda _: True, _read_lines),
)


def read_text(text: Text, board: Board | None) -> Part:
    """`board` is the variant's, if one was asked for."""
    form = next(form for form in _FORMATS if form.starts(text.start))
    return Part(text.name, form.kind, joined(form.read(text, board)))
