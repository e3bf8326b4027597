"""OpenSudoku's collections. A game's `data` is its 81 digits, or a game in progress.

That has `version: N`, and then fields with bars between: for each cell its value, its notes, by
version 4 more notes, by version 5 a colour, and last whether the player may change it.
"""

import re
from collections.abc import Iterator

from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.markup.tags import tags_in
from pipeline.formats.plain.field import find_in_field
from pipeline.formats.records.statements import with_notes
from pipeline.formats.writer import BankRow, Writer, with_zeros
from pipeline.sudoku.board import Board
from pipeline.sudoku.position import mask_of
from pipeline.text.decoding import Text

is_opensudoku = re.compile(r"<opensudoku[\s>]|<game\s[^<>]*data=.version:", re.IGNORECASE).search
_SAVED = re.compile(r"\s*version: *(\d+)(?:\s+|\\n)")
_CELLS = 81


def read_opensudoku(text: Text, board: Board | None) -> Iterator[Find]:
    is_open, line = False, 1
    for tag in tags_in(text):
        line = tag.line
        if tag.is_broken and tag.name:
            yield tag.fault()
        elif tag.name.strip("/") == "opensudoku":
            is_open = tag.name == "opensudoku"
        elif "data" in tag.attributes:
            yield _game(tag.attributes["data"], line)
        elif tag.name == "game":
            yield Unreadable(line, 'This game has no data="…". Give its 81 digits there.')
    if is_open:
        yield Unreadable(line, "The file ends before </opensudoku>. Save it again, whole.")


def _game(data: str, line: int) -> Find:
    if not (saved := _SAVED.match(data)):
        return find_in_field(data, line) or Draft(line, data.strip())
    fields = re.findall(r"[^|\s]+", data[saved.end() :])
    width, odd = divmod(len(fields), _CELLS)
    if odd or width < 3 or not set(fields[width - 1 :: width]) <= {"0", "1"}:
        return Unreadable(
            line, "This saved game cannot be read. Export the puzzle without its state."
        )
    values, editable = fields[::width], fields[width - 1 :: width]
    notes = [0] * _CELLS
    for place in (1, 2)[: width - 2]:
        masks = (_mask(note, saved[1]) for note in fields[place::width])
        notes = [mask | other for mask, other in zip(masks, notes, strict=True)]
    clues = [
        "0" if is_open == "1" else value for value, is_open in zip(values, editable, strict=True)
    ]
    return with_notes(Draft(line, clues, state=values), tuple(notes))


def _mask(note: str, version: str) -> int:
    if version == "1":
        return mask_of(map(int, re.findall("[1-9]", note)))
    return int(note) if note.isdecimal() and len(note) <= 3 else 0


class OpenSudokuWriter(Writer):
    name, suffix = "opensudoku", ".opensudoku"
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n<name>Sudoku</name>\n'
    foot = "</opensudoku>\n"

    def can_carry(self) -> bool:
        return self.variant.size == 9 and super().can_carry()

    def line(self, row: BankRow) -> str:
        return f'<game data="{with_zeros(row)}"/>'
