"""A solver that hands the puzzle to the SAT solver CaDiCaL, for the hardest large grids."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from itertools import combinations, count
from typing import Any

from pipeline.kernel import StopSwitch, check_stop
from pipeline.solving.plain import open_candidates
from pipeline.solving.status import SolutionCount
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.units import Unit
from pipeline.sudoku.variant import Variant

BUDGET = 2_000_000
_SLICE = 1000  # The conflicts to allow between two checks for a request to stop.
_WAKE_SECONDS = 0.1
_TRUE = 2**31  # A literal that the clues have made true. Its negative is false.


def search(rules: Variant, values: Values, limit: int, budget: int = BUDGET) -> SolutionCount:
    """Count the solutions of clues that do not clash, in at most `budget` conflicts."""
    # On the main thread, PySAT would take Ctrl-C for itself and leave the solver broken.
    return _interruptibly(lambda: _search(rules, values, limit, budget))


def _interruptibly(work: Callable[[], SolutionCount]) -> SolutionCount:
    """Lets Ctrl-C stop the work, by running it on another thread if this is the main one."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    switch = StopSwitch()
    with ThreadPoolExecutor(1, initializer=switch.watch) as aside:
        try:
            job = aside.submit(copy_context().run, work)
            # A signal that comes just before a wait, or to another thread, does not end that wait.
            while wait([job], _WAKE_SECONDS).not_done:
                pass
            return job.result()
        finally:
            switch.stop()


def _search(rules: Variant, values: Values, limit: int, budget: int) -> SolutionCount:
    from pysat.solvers import Cadical153  # Slow to load, and few puzzles come this far.

    found, witnesses = 0, list[Values]()
    with Cadical153() as sat:
        # Each slice starts afresh and would never get to this mode, which halves the conflicts.
        sat.configure({"stabilizeonly": 1})
        formula = _Formula(sat, rules, values)
        while found < limit and not formula.is_false:
            check_stop()
            left = budget - sat.accum_stats()["conflicts"]
            if left <= 0:
                return SolutionCount(found, False, witnesses)
            sat.conf_budget(min(_SLICE, left))
            satisfied = sat.solve_limited()
            if satisfied is False:
                break
            if satisfied:
                true = set(sat.get_model())
                placed = {cell: v for (cell, v), name in formula.variables.items() if name in true}
                found += 1
                if found <= 2:
                    witnesses.append([placed.get(cell, v) for cell, v in enumerate(values)])
                formula.at_least_one([-formula.holds(*placement) for placement in placed.items()])
    return SolutionCount(found, True, witnesses)


class _Formula:
    """The puzzle's clauses. To stay small, it has variables only for what the clues leave open."""

    def __init__(self, sat: Any, rules: Variant, values: Values) -> None:
        self._sat, self._values = sat, values
        self.is_false = False
        candidates = open_candidates(rules, values)
        possible = ((cell, value) for cell, left in candidates.items() for value in sorted(left))
        self.variables = {placement: name for name, placement in enumerate(possible, 1)}
        self._names = count(len(self.variables) + 1)
        for cell, left in candidates.items():
            self.exactly_one([self.holds(cell, value) for value in sorted(left)])
        implied = (Unit("extra", "implied unit", cells) for cells in rules.implied)
        for constraint in (*rules.constraints, *implied):
            check_stop()
            constraint.add_clauses(self, rules.size)

    def holds(self, cell: int, value: int) -> int:
        return self.variables.get((cell, value), _TRUE if self._values[cell] == value else -_TRUE)

    def may_hold(self, cell: int, value: int) -> bool:
        return self.holds(cell, value) != -_TRUE

    def new(self) -> int:
        return next(self._names)

    def at_least_one(self, literals: Sequence[int]) -> None:
        if _TRUE in literals:
            return
        if clause := [literal for literal in literals if literal != -_TRUE]:
            self._sat.add_clause(clause)
        else:
            self.is_false = True

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.at_least_one(literals)
        for one, other in combinations([each for each in literals if each != -_TRUE], 2):
            self.at_least_one([-one, -other])
