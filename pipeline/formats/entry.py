"""What readers find in a file, and what it is read as."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from pipeline.sudoku.position import Masks, Position
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant


class Draft(NamedTuple):
    """A puzzle as its file spells it, with whatever the file says of its rules."""

    line: int
    labels: Sequence[str]
    """For each cell, or for each position of a board with gaps. Empty beside cages alone."""
    regions: Sequence[str] | None = None
    rules: str | Variant | None = None
    symbols: Symbols | None = None
    box_width: int | None = None
    """As the frame of a drawn grid shows it."""
    marks: Sequence[Any] | None = None
    """As the file spells them, and None if it has no place for them."""
    note: str | None = None
    """What the file has that was not read."""
    objection: str | None = None
    """Why its rules are in doubt, so that it is read only under a variant that the user names."""
    words: tuple[str, ...] = ()
    """Rules that are stated one by one, beside any name in `rules`."""
    mention: str | None = None
    """A rule that a title or a remark speaks of, and that nothing may have stated."""
    state: Sequence[str] | None = None
    """A game in progress: the labels of the placed digits, with or without the clues."""
    candidates: Masks | None = None
    notes: Masks | None = None
    """Pencil marks, where only some open cells have any."""
    is_named: bool = False
    """Whether a record gives it as its puzzle, so that it is no part of a neighbour."""

    def noting(self, note: str) -> Self:
        return self._replace(note=f"{self.note} {note}" if self.note else note)

    def objecting(self, objection: str) -> Self:
        return self._replace(objection=self.objection or objection)


class Unreadable(NamedTuple):
    """Something that was meant as a puzzle and cannot be read as one."""

    line: int
    cause: str


class Leftover(Unreadable):
    """Something that could be puzzle data, and that no form claims. `cause` says what it is."""


Find = Draft | Unreadable
Taken = tuple[list[Find], int]  # What the first of some lines hold, and how many lines that was.


class Remark(NamedTuple):
    """A field of the puzzle beside it in plain text. One without a value heads the next grid."""

    line: int
    name: str
    value: str
    is_about_last: bool = False
    """Whether it is known to belong to the puzzle before it."""


Item = Find | Remark


class Part(NamedTuple):
    """A file, a member of an archive, or a sheet. Its items must be taken before the next part."""

    name: str
    kind: str
    """What it is, for the message if it holds no puzzle."""
    items: Iterator[Item]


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
