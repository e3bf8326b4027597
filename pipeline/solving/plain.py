"""A solver to read: take the choice with the fewest options, try each, and go on."""

from collections.abc import Iterable, Iterator

from pipeline.solving.status import SolutionCount
from pipeline.sudoku.constraint import Constraint, Values
from pipeline.sudoku.variant import Variant

BUDGET = 200_000

Placement = tuple[int, int]  # cell, value
Candidates = dict[int, frozenset[int]]  # The values that each blank may still take.


def search(rules: Variant, values: Values, limit: int, budget: int = BUDGET) -> SolutionCount:
    """Count the solutions of clues that do not clash, in at most `budget` placements."""
    on = {cell: [c for c in rules.constraints if cell in c.cells] for cell in rules.board.cells}
    found, witnesses = 0, list[Values]()
    stack = [(list(values), open_candidates(rules, values))]
    for _ in range(budget):
        grid, candidates = stack.pop()
        if candidates:
            for cell, value in min(_choices(rules, grid, candidates), key=len):
                placed = [*grid[:cell], value, *grid[cell + 1 :]]
                others = {other: left for other, left in candidates.items() if other != cell}
                stack.append((placed, _narrowed(others, on[cell], placed, rules.size)))
        else:
            found += 1
            witnesses = [*witnesses, grid][:2]
        if found == limit or not stack:
            return SolutionCount(found, True, witnesses)
    return SolutionCount(found, False, witnesses)


def open_candidates(rules: Variant, values: Values) -> Candidates:
    """The candidates that the clues leave in each blank cell."""
    symbols = frozenset(range(1, rules.size + 1))
    blanks = {cell: symbols for cell in rules.board.cells if not values[cell]}
    return _narrowed(blanks, rules.constraints, values, rules.size)


def _narrowed(
    candidates: Candidates, constraints: Iterable[Constraint], grid: Values, size: int
) -> Candidates:
    for constraint in constraints:
        for cell in candidates.keys() & constraint.cells:
            candidates[cell] = constraint.narrow(grid, cell, candidates[cell], size)
    return candidates


def _choices(rules: Variant, grid: Values, candidates: Candidates) -> Iterator[list[Placement]]:
    """Each blank takes one value, and each value that a unit lacks takes one of its cells."""
    cell = min(candidates, key=lambda cell: len(candidates[cell]))
    yield [(cell, value) for value in sorted(candidates[cell])]
    if len(candidates[cell]) <= 1:
        return
    for unit in rules.units:
        blanks = [cell for cell in unit.cells if cell in candidates]
        for value in sorted(set(range(1, rules.size + 1)) - {grid[cell] for cell in unit.cells}):
            yield [(cell, value) for cell in blanks if value in candidates[cell]]
