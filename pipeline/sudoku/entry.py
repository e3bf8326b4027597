"""One puzzle of a user's input, with the place where it was found."""

from typing import NamedTuple

from pipeline.sudoku.position import Position
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols


class Entry(NamedTuple):
    """One puzzle of the input: either `puzzle` or `error`."""

    file: str
    line: int
    """From 1; 0 for a puzzle of a bank, which has no lines."""
    puzzle: Puzzle | None = None
    symbols: Symbols = STANDARD
    """What it was written in."""
    assumed: bool = False
    """Whether its size alone chose the variant."""
    note: str | None = None
    """Another possible reading, and the option that chooses it."""
    error: str | None = None
    position: Position | None = None
    """If the file has placed digits or candidates too. `puzzle` is still the clues alone."""

    @property
    def source(self) -> str:
        """As the bank's column has it."""
        return f"{self.file}:{self.line}" if self.line else self.file

    @property
    def place(self) -> str:
        """As messages have it."""
        return f"{self.file}, line {self.line}" if self.line else self.file
