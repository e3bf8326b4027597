"""Each killer technique on a position with its pattern and on a near miss, and in whole solves."""

import re
from random import Random

import pytest

from pipeline.grading.explanation import explain
from pipeline.grading.killer import OWN
from pipeline.sudoku.marks import Cage
from support.positions import steps_in
from support.solves import KINDS, solves

KILLERS = [kind for kind in KINDS if kind.endswith("-killer") and "arrow" not in kind]
ROW = "cage 10:r1c1 r1c2 r1c3 r1c4"
TWO_ROWS = "cage 45:r1c1 r1c2 r1c3 r1c4 r1c5 r2c6 r2c7 r2c8 r2c9"

# The technique, the pattern, the note that completes it, a near miss, and the outcome.
# fmt: off
CASES = [
    ("cage-remainder", "cage 12:r1c1 r1c2 r2c1, r1c1=1", "r1c2=4", "r1c3=4", "Place 7 in r2c1"),
    ("cage-combinations", "r9c9=1", "cage 10:r1c1 r1c2", "cage 15:r1c1 r1c2 r1c3",
     "Remove 5 from r1c1 and r1c2"),
    ("hidden-single-cage", "cage 8:r1c1 r1c2 r1c3, r1c1:2345", "r1c2:2345", "r1c2:12345",
     "Place 1 in r1c3"),
    ("cage-pointing", "1@row 1:c3 c4 c9", "cage 8:r1c3 r1c4 r1c5", "cage 9:r1c3 r1c4 r1c5",
     "Remove 1 from r1c9"),
    ("innies-and-outies", ROW, "cage 26:r1c5 r1c6 r1c7 r1c8", "cage 18:r1c5 r1c6 r1c7",
     "Place 9 in r1c9"),
    ("wide-innies-and-outies", TWO_ROWS, "cage 38:r2c1 r2c2 r2c3 r2c4 r2c5 r1c6 r1c7 r1c8",
     "cage 35:r2c1 r2c2 r2c3 r2c4 r2c5 r1c6 r1c7", "Place 7 in r1c9"),
    ("cage-splitting", f"{ROW}, cage 18:r1c5 r1c6 r1c7, r1c8:789, r1c9:89, r2c9:12, r3c9:12",
     "cage 20:r1c8 r1c9 r2c9 r3c9", "cage 10:r1c9 r2c9", "Remove 7 from r1c8"),
    ("cage-permutations", "cage 6:r1c1 r1c2 r1c3, r1c1:12, r1c3:123", "r1c2:12", "r1c2:123",
     "Remove 1 and 2 from r1c3"),
    ("innie-outie-pair", f"{ROW}, r1c8:789, r1c9:89", "cage 18:r1c5 r1c6 r1c7",
     "cage 11:r1c5 r1c6", "Remove 7 from r1c8"),
    ("cage-unit-overlap", "cage 5:r1c3 r1c4, r1c3:1234, r1c4:1234", "1@row 1:c3 c4",
     "1@row 1:c3 c4 c9", "Remove 2 and 3 from r1c3 and r1c4"),
    ("innie-outie-triple", f"{ROW}, r1c7:6789, r1c8:789, r1c9:789", "cage 11:r1c5 r1c6",
     "cage 5:r1c5", "Remove 6 from r1c7"),
    ("innie-outie-quad", f"{ROW}, r1c6:56789, r1c7:6789, r1c8:6789, r1c9:6789", "cage 5:r1c5",
     "cage 5:r5c5", "Remove 5 from r1c6"),
    ("innie-outie-difference", f"{ROW}, r1c9:89, r2c5:123", "cage 28:r1c5 r1c6 r1c7 r1c8 r2c5",
     "cage 29:r1c5 r1c6 r1c7 r2c5 r2c6", "Remove 3 from r2c5"),
    ("cage-comparison", "cage 6:r1c3 r1c4, r1c3:1245, r1c4:1245", "r1c9:15", "r1c9:14",
     "Remove 1 and 5 from r1c3 and r1c4"),
    ("hidden-cage", "r1c5:456789, r1c6:56789, r1c7:56789, r1c8:56789, r1c9:56789", ROW,
     "cage 10:r1c1 r1c2 r1c3 r2c3", "Remove 4 from r1c5"),
    ("wide-innie-outie-difference", f"{ROW}, r1c8:89, r1c9:89, r2c5:12, r2c6:124",
     "cage 21:r1c5 r1c6 r1c7 r2c5 r2c6", "cage 21:r5c5 r5c6 r5c7 r6c5 r6c6", "Remove 4 from r2c6"),
]
# fmt: on


@pytest.mark.parametrize(
    ("technique", "pattern", "note", "near_miss", "outcome"), CASES, ids=[case[0] for case in CASES]
)
def test_a_technique_needs_its_whole_pattern(technique, pattern, note, near_miss, outcome):
    def outcomes(last):
        return {step.outcome for step in steps_in(f"{pattern}, {last}", technique, "killer")}

    assert outcome in outcomes(note)
    assert outcome not in outcomes(near_miss)


def test_every_technique_but_the_chain_has_a_position():
    assert [case[0] for case in CASES] == [technique.name for technique in OWN[:-1]]


def test_a_cage_without_a_sum_still_has_no_repeats():
    [step] = steps_in("cage:r3c3 r3c4 r4c4, r3c3=5", "cage-combinations", "killer")
    assert str(step).endswith(
        "Remove 5 from r4c4 (cage-combinations, 1.2). No symbol repeats in the cage at r3c3."
    )


def test_a_step_gives_its_sums():
    [step] = steps_in("cage 7:r1c1 r1c2, r1c5=1", "cage-combinations", "killer")
    assert step.reason == "In the 7 cage at r1c1, cells r1c1 and r1c2 can make 7 as 2+5 or 3+4."


CELLS = r"((?:r\d+c\d+(?:, | and )?)+)"
CLAIMS = [
    re.compile(rf"{CELLS} can make (\d+)"),
    re.compile(rf"leave (\d+) for {CELLS}"),
    re.compile(rf"{CELLS} inside must make (?:(\d+) (more|less) than|the same as) {CELLS}"),
]


@pytest.mark.parametrize("kind", KILLERS)
class TestInWholeSolves:
    def test_every_sum_that_a_step_states_is_true(self, kind):
        checked = 0
        for puzzle, solution, explanation in solves(kind):
            board = puzzle.variant.board
            held = {board.cell_name(cell): int(solution[cell], 36) for cell in board.cells}

            def total(cells, held=held):
                return sum(held[name] for name in re.findall(r"r\d+c\d+", cells))

            for step in explanation.steps:
                made, left, gap = (claim.search(step.reason) for claim in CLAIMS)
                assert not made or total(made[1]) == int(made[2]), step
                assert not left or total(left[2]) == int(left[1]), step
                if gap:
                    more = int(gap[2] or 0) * (-1 if gap[3] == "less" else 1)
                    assert total(gap[1]) - total(gap[4]) == more, step
                checked += bool(made or left or gap)
        assert checked > 100

    def test_odd_cages_mislead_no_step(self, kind):
        """Some cages lose their sums or go, and true ones are laid anywhere across the rest."""
        chance = Random(1)
        for puzzle, solution, _ in solves(kind)[:8]:
            board = puzzle.variant.board
            cages = [
                cage if chance.random() < 0.9 else Cage(cage.cells)
                for cage in puzzle.marks
                if chance.random() < 0.9
            ]
            for _ in range(len(board.cells) // 3):
                cells = {solution[cell]: cell for cell in chance.sample(board.cells, 3)}
                cages.append(Cage(tuple(sorted(cells.values())), sum(int(x, 36) for x in cells)))
            chance.shuffle(cages)
            steps = explain(puzzle._replace(marks=tuple(cages))).steps
            assert len(steps) > len(cages)
            assert all(solution[cell] == x for step in steps for cell, x in step.placements)
            assert all(solution[cell] != x for step in steps for cell, x in step.eliminations)
