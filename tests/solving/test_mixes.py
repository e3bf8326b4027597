"""Every solver, and the rater, on random mixes of every kind of constraint."""

from collections import Counter

import numpy as np
import pytest

from pipeline import kernel
from pipeline.grading.explanation import explain
from pipeline.grading.ladders import rate
from pipeline.solving import plain, sat
from pipeline.sudoku.puzzles import Puzzles
from support.mixes import mixes

GRIDS = [
    pytest.param("4x4", 30, 6, marks=pytest.mark.slow),
    pytest.param("5x5-latin", 20, 6, marks=pytest.mark.slow),
    pytest.param("6x6", 30, 5, marks=pytest.mark.slow),
    ("6x6-jigsaw", 10, 4),
    pytest.param("9x9", 12, 3, marks=pytest.mark.slow),
]


@pytest.mark.parametrize(("grid", "variants", "each"), GRIDS)
def test_the_solvers_agree_and_no_step_goes_against_a_solution(grid, variants, each):
    counts = Counter()
    for puzzles in mixes(grid, 1, variants, each):
        batch = Puzzles.of(puzzles[0].variant, puzzles)
        found = kernel.search(batch, limit=3)
        assert found.decided.all()
        assert batch.are_solved_by(found.first)[found.counts > 0].all()
        assert not rate(batch, ceiling=5).exact[found.counts > 1].any()
        counts.update(found.counts.tolist())
        for puzzle, count, *solutions in zip(
            puzzles, found.counts, batch.texts(found.first), batch.texts(found.second), strict=True
        ):
            solvers = [sat, plain] if puzzle.variant.size < 6 else [sat]
            for solver in solvers:
                tally = (
                    0 if puzzle.clashes() else solver.search(puzzle.rules, puzzle.values, 3).found
                )
                assert tally == count, puzzle
            steps = (
                explain(puzzle).steps if count == 1 or (count and puzzle.variant.size < 9) else ()
            )
            for solution in solutions[:count]:
                assert not puzzle.with_clues(solution).clashes()
                assert all(solution[at] == x for step in steps for at, x in step.placements), puzzle
                assert all(solution[at] != x for step in steps for at, x in step.eliminations), (
                    puzzle
                )
    assert min(counts[0], counts[1], counts[3]) > 0


def test_the_check_of_a_batch_rejects_just_the_grids_that_clash():
    verdicts = Counter()
    for puzzles in mixes("6x6", 2, 60, 2):
        found = kernel.search(batch := Puzzles.of(puzzles[0].variant, puzzles))
        batch = batch.with_clues(["." * 36] * len(batch)).select(found.counts > 0)
        for names in ([0, 1, 2, 3, 4, 6, 5], [0, 6, 5, 4, 3, 2, 1], [0, 2, 1, 3, 4, 5, 6]):
            grids = np.array(names, np.uint8)[found.first[found.counts > 0]]
            clash = [
                bool(p.with_clues(g).clashes())
                for p, g in zip(batch, batch.texts(grids), strict=True)
            ]
            assert (~batch.are_solved_by(grids)).tolist() == clash
            verdicts.update(clash)
    assert min(verdicts[True], verdicts[False]) > 20
