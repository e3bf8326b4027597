"""What is found out about one of a user's puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pipeline.formats.entry import Entry
from pipeline.sudoku.puzzle import Puzzle


@dataclass(slots=True)
class Answer:
    entry: Entry
    status: str = "invalid"
    error: str | None = None
    note: str | None = None
    witnesses: Sequence[str] = ()
    """Its solution, or two that differ."""
    count: int = 0
    count_exact: bool = True
    grade: dict[str, Any] | None = None
    """The bank's grade columns."""

    def add_note(self, note: str) -> None:
        self.note = f"{self.note} {note}" if self.note else note

    @property
    def puzzle(self) -> Puzzle:
        """For an answer that is not about an unreadable entry."""
        assert self.entry.puzzle
        return self.entry.puzzle
