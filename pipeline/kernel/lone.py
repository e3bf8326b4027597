"""The search for one small puzzle, from text to text. It takes microseconds, and no NumPy."""

from pipeline.kernel import _native
from pipeline.kernel.rules import native_rules
from pipeline.sudoku.board import CHARACTERS
from pipeline.sudoku.puzzle import Puzzle

_HIGHEST_LIMIT = 1000  # A longer count is quicker in the other search, which learns as it goes.


def search_alone(puzzle: Puzzle, limit: int = 2) -> tuple[int, list[str]] | None:
    """A puzzle's count of solutions up to `limit`, and its first two solutions.

    None unless the grid is small, has only units as rules, and is decided in a few milliseconds.
    """
    variant = puzzle.variant
    if variant.words or variant.jigsaw or variant.board.has_gaps or not 1 < limit <= _HIGHEST_LIMIT:
        return None
    return _native.search_text(native_rules(variant), puzzle.clues, CHARACTERS, limit)
