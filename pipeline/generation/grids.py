"""Refusing a variant that has no grid, or too few."""

from dataclasses import replace

import numpy as np

from pipeline import kernel
from pipeline.errors import RequestError, option
from pipeline.generation.reach import finds_a_grid
from pipeline.solving.counting import count_solutions
from pipeline.sudoku.catalog import is_built_in
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.rules import RULES, words_for
from pipeline.sudoku.variant import Variant
from pipeline.text.series import counted

_PUZZLES_PER_GRID = 10
_MOST_COUNTED = 1000


def check_grids(variant: Variant, count: int, distinct: str) -> None:
    """Refuse a variant that has too few solutions for a bank of `count` puzzles."""
    # A ban that marks can lift allows any grid.
    words = (w for w in variant.words if (ban := RULES[w].ban) and not ban.lifted_by)
    rules = replace(variant, words=words_for(variant.marks, words))
    if rules.words:
        _check_rules(variant, rules, 1 if distinct == "exact" else -(-count // _PUZZLES_PER_GRID))
    elif not (variant.jigsaw or is_built_in(variant)):
        found = count_solutions(_empty(rules, is_relabelled=True), limit=1)
        if found.decided[0] and not found.counts[0]:
            raise RequestError(
                f"No grid satisfies {variant.name}: its units contradict each other. "
                "Redraw the regions, or remove an extra unit."
            )


def _check_rules(variant: Variant, rules: Variant, wanted: int) -> None:
    """Refuse rules with fewer than `wanted` solutions. It avoids SAT, which could take minutes."""
    way_out = "Leave out a rule, or choose a larger grid."
    if not variant.jigsaw:
        # Where symbols can be renamed there are grids enough, if there is one.
        limit = min(wanted, _MOST_COUNTED) if rules.reads_values else 1
        found = kernel.search(_empty(rules, not rules.reads_values), limit=limit)
        if found.decided[0] and not found.counts[0]:
            raise RequestError(
                f"No grid satisfies {variant.name}: its rules contradict each other. {way_out}"
            )
        if found.decided[0] and (grids := found.counts[0]) < limit:
            raise RequestError(
                f"{variant.name} has only {counted(int(grids), 'grid')}, too few for so many "
                f"puzzles. Ask for up to {_PUZZLES_PER_GRID * grids:,}, leave out a rule, or allow "
                f"more with {option('distinct', 'exact')}."
            )
    if not finds_a_grid(variant):
        raise RequestError(f"No grid for {variant.name} was found; there may be none. {way_out}")


def _empty(rules: Variant, is_relabelled: bool) -> Puzzles:
    """An empty grid to solve.

    If digits can be renamed, its first unit is filled in, which spares the solver their orders.
    """
    start = np.zeros((1, rules.board.area), np.uint8)
    start[0, rules.units[0].cells] = np.arange(1, rules.size + 1) * is_relabelled
    return Puzzles(rules, start)
