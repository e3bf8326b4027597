"""What readers find in a file, and what it is read as."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from pipeline.sudoku.marks import Mark
from pipeline.sudoku.position import Masks, Position
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant


class Draft(NamedTuple):
    """A puzzle as its file spells it, with whatever the file says of its rules."""

    line: int
    labels: Sequence[str]
    """For each cell, or for each position of a board with gaps."""
    regions: Sequence[str] | None = None
    rules: str | Variant | None = None
    symbols: Symbols | None = None
    box_width: int | None = None
    """As the frame of a drawn grid shows it."""
    marks: Sequence[Mapping[str, Any] | Mark] | None = None
    """Unchecked, and None if the file has no place for them. Cells count over the whole board."""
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

    def noting(self, note: str) -> Self:
        return self._replace(note=f"{self.note} {note}" if self.note else note)

    def objecting(self, objection: str) -> Self:
        return self._replace(objection=self.objection or objection)


NOTHING_STATED = Draft(0, "")[2:]


def bare_draft(line: int, labels: str) -> Draft:
    """As `Draft(line, labels)`, in half the time."""
    return tuple.__new__(Draft, (line, labels) + NOTHING_STATED)  # noqa: RUF005


class Unreadable(NamedTuple):
    """Something that was meant as a puzzle and cannot be read as one."""

    line: int
    cause: str


Find = Draft | Unreadable


class Part(NamedTuple):
    """A file, a member of an archive, or a sheet. Its finds must be taken before the next part."""

    name: str
    kind: str
    """What it is, for the message if it holds no puzzle."""
    finds: Iterator[Find]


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
