"""A row of a bank, as far as a page shows it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from pipeline.sudoku.puzzle import PUZZLE_COLUMNS, Puzzle
from pipeline.sudoku.variant import Variant

PRINTED_COLUMNS = ["id", *PUZZLE_COLUMNS, "solution"]


class SolvedPuzzle(NamedTuple):
    id: str
    puzzle: Puzzle
    solution: str
    band: str

    @classmethod
    def from_row(cls, variant: Variant, row: Mapping[str, Any], band: str) -> Self:
        return cls(row["id"], Puzzle.from_row(variant, row), row["solution"], band)
