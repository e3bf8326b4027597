"""A line that no form has claimed. It is a title only if it could not be a puzzle or a row."""

import re

from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.links.finding import find_short_link
from pipeline.formats.plain.cells import LONGEST_ROW, MARKS, NOT_SMALL_CELL, RULED_LINE, WORD
from pipeline.sudoku.board import size_of

# Six cells or more, packed or set apart by up to a bar and its spaces.
_ROW = re.compile(rf"(?:[\d{MARKS}][ \t|,]{{0,4}}){{6,}}")
_DATE_OR_TIME = re.compile(r"\d{4}([-./])\d\d\1\d\d|\d\d?([-./])\d\d?\2\d{4}")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*")
_CODE = re.compile(r"[\w+/=%-]{65,}")  # Longer than a SHA-256 in hexadecimal.
_COLUMN_NAME = re.compile(r"[A-Za-z]\d\d?")
_LEAST_SHARE = 0.5  # Of a line's characters. Prose has far fewer digits and stops.


def has_cells(text: str) -> bool:
    """Whether a row or more of cells stands anywhere in the text."""
    rows = _ROW.findall(_DATE_OR_TIME.sub("", text))
    return any(re.search("[1-9]", row) and re.search(rf"[0{MARKS}]", row) for row in rows)


def find_leftover(text: str, line: int) -> Find | None:
    if short := find_short_link(text, line):
        return short
    text = _ADDRESS.sub("", text)
    words = WORD.findall(text)
    joined = "".join(words)
    if len(joined) <= LONGEST_ROW or RULED_LINE.fullmatch(joined):
        return None
    if words == [text.strip()]:
        return Draft(line, joined)
    cells = NOT_SMALL_CELL.sub("", joined)
    if not re.search("[1-9]", cells) or all(map(_COLUMN_NAME.fullmatch, words)):
        return None
    side = size_of(len(joined))
    if side and len(cells) >= len(joined) - 2 and all(len(word) % side == 0 for word in words):
        return Draft(line, joined)
    if len(cells) > LONGEST_ROW and len(cells) >= _LEAST_SHARE * len(joined):
        cause = f"The line has {len(cells)} cells in uneven groups."
        return Unreadable(line, f"{cause} Give one symbol or blank for each.")
    if code := _CODE.search(text):
        return Unreadable(
            line,
            f"{code[0][:12]!r}\N{HORIZONTAL ELLIPSIS} may be a puzzle, in no form that is known "
            "here. Give one symbol or blank for each cell, or start the line with # if it is none.",
        )
    return None


def rows_among_words(line: int) -> Unreadable:
    return Unreadable(
        line,
        "These lines seem to be the rows of a grid, with other text beside them. Remove that text.",
    )
