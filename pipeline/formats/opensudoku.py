"""OpenSudoku's collections of games, whose XML the markup reader takes apart."""

import re

from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.oneline import find_in_field
from pipeline.formats.writer import BankRow, Writer, with_zeros


def read_game(data: str, line: int) -> Find:
    saved = re.match(r"\s*version: *\d+\s+", data)
    if not saved:
        return find_in_field(data, line) or Draft(line, data.strip())
    # A game in progress gives each cell as its value, its notes, and whether the player set it.
    fields = re.findall(r"[^|\s]+", data[saved.end() :])
    width, odd = divmod(len(fields), 81)
    cells = list(zip(fields[:: width or 1], fields[width - 1 :: width or 1], strict=False))
    if odd or width not in (3, 4) or any(editable not in "01" for _, editable in cells):
        return Unreadable(
            line, "This saved game cannot be read. Export the puzzle without its state."
        )
    return Draft(line, ["0" if editable == "1" else value for value, editable in cells])


class OpenSudokuWriter(Writer):
    name, suffix = "opensudoku", ".opensudoku"
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<opensudoku>\n<name>Sudoku</name>\n'
    foot = "</opensudoku>\n"

    def can_carry(self) -> bool:
        return self.variant.size == 9 and super().can_carry()

    def line(self, row: BankRow) -> str:
        return f'<game data="{with_zeros(row)}"/>'
