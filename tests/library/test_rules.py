"""Grids under every rule."""

from dataclasses import replace

import numpy as np
import pytest

import pipeline
from pipeline import Grid, KernelSolver, PlainSolver, RunError, SatSolver
from pipeline.sudoku.rules import RULES
from support.examples import record
from support.linked import strewn

VARIANTS = [*(f"6x6-{word}" for word in RULES), "6x6-antiknight-arrow-somedots-thermo"]


@pytest.mark.parametrize("variant", VARIANTS)
class TestEveryRule:
    def test_gives_the_same_grid_however_it_is_made(self, variant):
        grid, _ = strewn(variant)
        same = [Grid(np.array(grid), variant, marks=grid.marks), Grid(grid), eval(repr(grid))]
        assert {*same, *pipeline.read(record(grid))} == {grid}

    def test_is_solved_alike_by_all_three_solvers(self, variant):
        grid, solution = strewn(variant, 0.7)
        outcomes = [s().solve(grid, limit=500) for s in (KernelSolver, PlainSolver, SatSolver)]
        assert len({(each.status, each.count, each.count_exact) for each in outcomes}) == 1
        assert outcomes[0].count > 0
        assert Grid(solution, variant, marks=grid.marks).is_solved()


def test_marks_alone_bring_their_rules():
    marks = [{"type": "black", "cells": [0, 1]}, {"type": "odd", "cells": [5]}]
    for cells in ("." * 16, [0] * 16):
        assert Grid(cells, marks=marks).variant.name == "4x4-evenodd-somedots"


def test_clashes_name_the_mark_or_the_rule_and_a_grid_shows_both():
    grid = Grid(
        "1323" + "." * 12, "4x4-latin-consecutive", marks=[{"type": "white", "cells": [0, 1]}]
    )
    assert [str(clash) for clash in grid.clashes()[1:3]] == [
        "the white dot between r1c1 and r1c2 is broken by 1 at r1c1 and 3 at r1c2",
        "the lack of a white dot is broken by 3 at r1c2 and 2 at r1c3",
    ]
    assert str(grid).endswith(
        f"\n\nconsecutive: {RULES['consecutive'].summary}\nwhite dot: r1c1 r1c2"
    )


def test_a_solver_that_overlooks_a_rule_for_all_cells_is_caught():
    class UnitsOnly(pipeline.Solver):
        def search(self, rules, values, limit):
            return PlainSolver().search(replace(rules, words=()), values, limit)

    with pytest.raises(RunError, match="the anti-king rule is broken"):
        UnitsOnly().solve(Grid("." * 16, "4x4-antiking"))
