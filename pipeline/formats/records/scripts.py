"""JSON, JSON Lines, and scripts with lists in them. What stands outside them is plain text."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import cast

from pipeline.formats.entry import Unreadable
from pipeline.formats.plain.leftovers import has_cells
from pipeline.formats.plain.remarks import Item
from pipeline.formats.plain.scanning import scan
from pipeline.formats.records.literals import Loose, Node, parse_literals
from pipeline.formats.records.nested import finds_in
from pipeline.formats.records.table import Table
from pipeline.sudoku.board import MIN_SIZE, Board
from pipeline.text.decoding import Text

_OPENING = re.compile(
    r"""
    [\[({] \s* [\[({]                               # a list of lists
    | \{ \s* (?: ["'\u201c] | \w+ \s* : )           # an object
    | \[ \s* ["'] | = \s* \( \s* ["'] [^\n]* ,      # a list of strings
    | = \s* [\[{] \s* \d                            # a list of numbers with a name
    | (?:^|=) \s*+ [\[{] (?: [^\n\]]* \n             # a list that runs over lines,
        | (?: [^\s\],;]*+ [,;\ ]++ ){30} )          # or is longer than any row
    """,
    re.MULTILINE | re.VERBOSE,
)
_COMMENTS = re.compile(r"^\s*(?:#|//).*", re.MULTILINE)
_SCRAP = re.compile(r"\s*(?:\S\s*){0,3}")  # Of code, as the f of f(x): too short for a row.
_SAMPLE_CHARACTERS = 4096


def is_script(start: str) -> bool:
    """Whether a list or an object opens before any puzzle or header, whose field it would be."""
    start = _COMMENTS.sub("", start[:_SAMPLE_CHARACTERS])
    if not (opening := _OPENING.search(start)):
        return False
    *before, last = start[: opening.start()].split("\n")
    return not has_cells(last) and not any(has_cells(text) or Table.under(text) for text in before)


def read_script(text: Text, board: Board | None) -> Iterator[Item]:
    values = parse_literals(text.chunks(), text.name)
    for is_loose, run in groupby(values, _is_loose):
        if is_loose:
            lines = cast(Iterator[Loose], run)
            yield from scan(((n, "" if _SCRAP.fullmatch(t) else t) for n, t in lines), board)
            continue
        for value in run:
            if isinstance(value, Node):
                yield from finds_in(value, value.line, board, _is_data(value))
            elif isinstance(value, Unreadable):
                yield value


def _is_loose(value: object) -> bool:
    return not isinstance(value, Node | Unreadable)


def _is_data(node: Node) -> bool:
    """A script has other brackets too, such as those of a call."""
    is_nested = any(isinstance(item, Node) for item in node.items)
    return bool(node.keys) or len(node.items) >= MIN_SIZE or is_nested
