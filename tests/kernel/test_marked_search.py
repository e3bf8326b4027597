"""The search of puzzles with cages, against SAT, and what cages do to a puzzle's identity."""

from random import Random

import numpy as np
import pytest

from pipeline import kernel
from pipeline.generation.recipe import Recipe
from pipeline.solving import sat
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.marks import Cage
from pipeline.sudoku.puzzles import Puzzles
from support.kernel import attempt


def killers(name, count):
    made = attempt(name, Recipe(0, "easy"), count)
    return made.puzzles.select(made.met_aim), made.solutions[made.met_aim]


def spoiled(puzzle, chance):
    """With cages dropped, emptied of their sums, given wrong ones, or laid across the others."""
    cages = chance.sample(puzzle.marks, len(puzzle.marks) * chance.choice([1, 2]) // 2)
    for _ in range(chance.randint(0, 3)):
        cage = cages.pop(chance.randrange(len(cages)))
        anywhere = tuple(sorted(chance.sample(puzzle.variant.board.cells, 2)))
        wrong = Cage(cage.cells, cage.value and cage.value + 1)
        cages += chance.choice([[], [], [Cage(cage.cells)], [wrong], [cage, Cage(anywhere)]])
    return puzzle._replace(marks=tuple(cages))


@pytest.mark.parametrize(
    ("name", "count"), [("6x6-killer", 150), ("6x6-jigsaw-diagonal-killer", 40), ("killer", 25)]
)
def test_the_kernel_and_sat_count_the_same_solutions(name, count):
    chance, (puzzles, _) = Random(1), killers(name, count)
    spoilt = [spoiled(puzzle, chance) for puzzle in puzzles]
    found = kernel.search(batch := Puzzles.of(puzzles.variant, spoilt), limit=3)
    assert found.decided.all()
    assert found.counts.tolist() == [
        sat.search(puzzle.rules, puzzle.values, 3).found for puzzle in spoilt
    ]
    assert {0, 1, 3} <= set(found.counts.tolist())
    assert batch.are_solved_by(found.first)[found.counts > 0].all()


def test_a_grid_that_breaks_only_a_cage_is_no_solution():
    puzzles, solutions = killers("killer", 5)
    exchanged = np.array([0, 2, 1, 3, 4, 5, 6, 7, 8, 9], np.uint8)[solutions]
    assert puzzles.are_solved_by(solutions).all()
    assert not puzzles.are_solved_by(exchanged).any()


def test_an_attempt_depends_on_neither_the_vector_level_nor_its_neighbours(monkeypatch):
    expected = list(attempt("killer", Recipe(0, "hard"), 12).puzzles)[8:]
    for level in kernel.vector_levels():
        monkeypatch.setenv("PIPELINE_SIMD", level)
        assert list(attempt("killer", Recipe(0, "hard"), 4, first=8).puzzles) == expected


class TestAKillersIdentity:
    [PUZZLE] = killers("killer", 1)[0]

    def same(self, cages):
        """Whether with these cages it has the same id, and the same fingerprint."""
        both = Puzzles.of(self.PUZZLE.variant, [self.PUZZLE, self.PUZZLE._replace(marks=(*cages,))])
        return len(set(puzzle_ids(both))) == 1, len(set(kernel.fingerprints(both))) == 1

    def test_does_not_depend_on_the_order_of_its_cages(self):
        assert self.same(self.PUZZLE.marks[::-1]) == (True, True)

    def test_shows_an_isomorph(self):
        def turned(cage):
            return Cage(tuple(sorted(cell % 9 * 9 + cell // 9 for cell in cage.cells)), cage.value)

        assert self.same(map(turned, self.PUZZLE.marks)) == (False, True)

    def test_depends_on_its_sums(self):
        cages = (Cage(c.cells, 10 * len(c.cells) - c.value) for c in self.PUZZLE.marks)
        assert self.same(cages) == (False, False)
