"""Counts solutions with the kernel's search, and with another solver where that gives up."""

from collections.abc import Callable

import numpy as np

from pipeline.kernel import Found, search
from pipeline.solving import sat
from pipeline.solving.status import SolutionCount
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

Search = Callable[[Variant, Values, int], SolutionCount]


def count_solutions(
    puzzles: Puzzles,
    limit: int = 2,
    budget: int | None = None,
    fallback: Search | None = sat.search,
) -> Found:
    """Counts up to `limit` solutions of each puzzle. `fallback` takes over after `budget`."""
    found = search(puzzles, limit=limit, budget=budget)
    if fallback is None or found.decided.all():
        return found
    # A puzzle with several solutions already is a long count, at which the kernel is faster.
    left = np.flatnonzero(~found.decided & (found.counts <= 1))
    for row, puzzle in zip(left, puzzles.select(left), strict=True):
        count = fallback(puzzle.rules, list(puzzle.values), limit)
        if count.decided or count.found > found.counts[row]:
            found.counts[row], found.decided[row] = count.found, count.decided
            for grids, witness in zip(found[2:], count.witnesses, strict=False):
                grids[row] = witness
    return found
