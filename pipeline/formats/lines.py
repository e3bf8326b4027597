"""One puzzle a line, as `plain/` reads it."""

from contextlib import suppress
from functools import cached_property

from pipeline.errors import RequestError
from pipeline.formats.writer import BankRow, Writer
from pipeline.sudoku.board import GAP
from pipeline.sudoku.puzzle import PUZZLE_COLUMNS
from pipeline.sudoku.spelling import read_labels
from pipeline.sudoku.symbols import STANDARD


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
