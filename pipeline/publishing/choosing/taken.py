"""The puzzles that a publication may not take next."""

from collections.abc import Sequence

from pipeline.bank.lists.print_list import Listed, PrintList
from pipeline.bank.selection.exclusions import Exclusions
from pipeline.bank.selection.puzzle_set import PuzzleSet
from pipeline.bank.stored import StoredPuzzle
from pipeline.publishing.register import Register


class Taken:
    def __init__(
        self,
        own: Sequence[Listed],
        exclusions: Exclusions,
        register: Register | None,
        later: Sequence[Listed] = (),
    ) -> None:
        """`later` are the puzzles of prints that have excluded this one."""
        self._own, self._exclusions, self._register = PuzzleSet(), exclusions, register
        PrintList(own).add_to(self._own)
        self._later = PuzzleSet()
        PrintList(later).add_to(self._later)

    def add(self, puzzles: list[StoredPuzzle]) -> list[StoredPuzzle]:
        self._own.add_puzzles(puzzles)
        return puzzles

    @property
    def all(self) -> PuzzleSet:
        """Its own, the excluded ones, and those of other publications."""
        others = self._register.other_puzzles if self._register else PuzzleSet()
        return PuzzleSet(self._own, self._exclusions.all, self._later, others)

    @property
    def even_by_id(self) -> PuzzleSet:
        """Whoever names a puzzle by its id means it, even if it has been published before."""
        return PuzzleSet(self._own, self._exclusions.named)

    def about_others(self) -> str:
        """For a message about too few puzzles: a sentence on the other publications, if any."""
        return self._register.about_others() if self._register else ""
