"""The puzzle in a field or a string that holds nothing else, perhaps in rows or brackets."""

import re

from pipeline.formats.drawn.candidates import take_candidates
from pipeline.formats.entry import Draft, Find
from pipeline.formats.links.finding import find_short_link
from pipeline.formats.plain.cells import (
    LABEL,
    ROUNDED,
    WORD,
    is_bare,
    looks_like_cells,
    plain,
    rounded_fault,
    with_plain_numbers,
)
from pipeline.formats.plain.named import find_named
from pipeline.formats.plain.oneline import WORD_WITH_GAPS, fields_as_cells, find_with_gaps
from pipeline.sudoku.board import GAP

_FRAME = re.compile(r"^[-| ]*+\+[-+| ]*+$", re.MULTILINE)
_SHORTEST = 5  # Characters, in 1E+15 or in a Solo id. Ratings and counts end here.


def find_in_field(text: str, line: int) -> Find | None:
    if len(text) < _SHORTEST:
        return None
    if is_bare(text):
        return Draft(line, text)
    text = plain(text).strip(" \t\n'\"=")
    if ROUNDED.fullmatch(text):
        return rounded_fault(text, line)
    if named := next(iter(find_named(text, line)), None) or find_short_link(text, line):
        return named
    if "\n" in text and (taken := take_candidates(text.split("\n"), line)):
        return taken[0][0]._replace(line=line)
    return _cells(_FRAME.sub("", with_plain_numbers(text)), line)


def _cells(text: str, line: int) -> Draft | None:
    if GAP in text and (board := _with_gaps(text, line)):
        return board
    if fields := fields_as_cells(text):
        return Draft(line, fields)
    words = WORD.findall(text)
    if len(words) >= 16 and all(map(LABEL.fullmatch, words)):
        return Draft(line, words)
    joined = "".join(words)
    return Draft(line, joined) if len(joined) >= 12 and looks_like_cells(joined) else None


def _with_gaps(text: str, line: int) -> Draft | None:
    words = WORD_WITH_GAPS.findall(text)
    are_apart = all(len(word) <= 2 for word in words)
    return find_with_gaps((" " if are_apart else "").join(words), line)
