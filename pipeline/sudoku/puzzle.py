"""A puzzle: a variant, clues, and any regions and marks of its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from pipeline.sudoku.board import BLANK, GAP, values_of
from pipeline.sudoku.constraint import Clash
from pipeline.sudoku.marks import Mark, mark_of
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant

# The columns of a bank that say what a puzzle is, given its variant.
PUZZLE_COLUMNS = ("puzzle", "regions", "marks")
_MOST_CLASHES_NAMED = 6


def columns_filled(variant: Variant) -> tuple[str, ...]:
    """The `PUZZLE_COLUMNS` that are not null for this variant."""
    columns = ["puzzle"]
    if variant.jigsaw:
        columns.append("regions")
    if variant.mark_kinds:
        columns.append("marks")
    return tuple(columns)


class Puzzle(NamedTuple):
    """One puzzle. A solution is also a `Puzzle`, with a clue in every cell."""

    variant: Variant
    clues: str
    """The clues in the bank's notation. They may clash, which `clashes` finds out."""
    regions: str | None = None
    """In a jigsaw, the label of each cell's region."""
    marks: tuple[Mark, ...] = ()

    @classmethod
    def from_row(cls, variant: Variant, row: Mapping[str, Any]) -> Self:
        return cls(variant, row["puzzle"], row["regions"], tuple(map(mark_of, row["marks"] or ())))

    def row(self) -> dict[str, Any]:
        """The puzzle as the `PUZZLE_COLUMNS` of a bank's row."""
        marks = [mark.record() for mark in self.marks] if self.variant.mark_kinds else None
        return {"puzzle": self.clues, "regions": self.regions, "marks": marks}

    @property
    def rules(self) -> Variant:
        """The variant with this puzzle's regions and marks added, so that only the clues remain."""
        return self.variant.with_regions(self.regions).with_marks(self.marks)

    @property
    def values(self) -> tuple[int, ...]:
        return values_of(self.clues)

    @property
    def clue_count(self) -> int:
        return len(self.clues) - self.clues.count(BLANK) - self.clues.count(GAP)

    @property
    def is_finished(self) -> bool:
        return BLANK not in self.clues

    def with_clues(self, clues: str) -> Self:
        return self._replace(clues=clues)

    def clashes(self, symbols: Symbols = STANDARD) -> tuple[Clash, ...]:
        """Every way in which the clues break a constraint. Blanks break none."""
        values, board = self.values, self.variant.board
        return tuple(
            clash
            for constraint in self.rules.constraints
            for clash in constraint.clashes(values, board, symbols.labels)
        )

    def name_clashes(self, symbols: Symbols = STANDARD) -> str | None:
        """A sentence that names the clashing cells, if any clash."""
        if not (clashes := self.clashes(symbols)):
            return None
        named, more = clashes[:_MOST_CLASHES_NAMED], len(clashes[_MOST_CLASHES_NAMED:])
        return f"Cells clash: {'; '.join(map(str, named))}" + (
            f"; and {more} more." if more else "."
        )
