"""Counting a puzzle's solutions, and telling puzzles apart."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.kernel import _native
from pipeline.kernel.levels import vector_level
from pipeline.kernel.rules import native_rules
from pipeline.sudoku.puzzles import Grids, Puzzles, on_board

# The default budget, in guesses times cells. Beyond about this, a SAT solver is quicker.
_DEFAULT_WORK = 5_000_000
_UNLIMITED = 2**62


class Found(NamedTuple):
    """What the search found for each puzzle of a batch."""

    counts: NDArray[np.int64]
    decided: NDArray[np.bool_]
    """False where the budget ran out, so that the count is only a lower bound."""
    first: Grids
    second: Grids


def search(puzzles: Puzzles, *, limit: int = 2, budget: int | None = None) -> Found:
    """Count each puzzle's solutions up to `limit`, in at most `budget` guesses."""
    variant = puzzles.variant
    if budget is None:
        budget = _DEFAULT_WORK // variant.cell_count + 4 * limit
    counts, decided, first, second = _native.search(
        native_rules(variant),
        *puzzles.for_kernel(),
        min(limit, _UNLIMITED),
        min(budget, _UNLIMITED),
        vector_level(),
    )
    return Found(counts, decided, on_board(first, variant.board), on_board(second, variant.board))


def fingerprints(puzzles: Puzzles) -> list[str]:
    """Sixteen hex digits for each puzzle, equal for isomorphs."""
    hashes = _native.fingerprints(native_rules(puzzles.variant), *puzzles.for_kernel())
    return hashes.astype(">u8").tobytes().hex(" ", 8).split()
