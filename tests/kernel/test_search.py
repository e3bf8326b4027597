import numpy as np
import pytest

from pipeline import kernel
from pipeline.grading.ladders import rate
from pipeline.kernel import _native
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.puzzles import Puzzles
from support import SHARED
from support.kernel import batch_of
from support.puzzles import EXAMPLES, values_of

NINE, JIGSAW = variant_named("9x9"), variant_named("9x9-jigsaw")
EMPTY = np.zeros((1, 81), np.uint8)


@pytest.fixture(params=kernel.vector_levels())
def at_each_level(request, monkeypatch):
    monkeypatch.setenv("PIPELINE_SIMD", request.param)


def search(name, texts, **options):
    return kernel.search(batch_of(name, texts), **options)


@pytest.mark.usefixtures("at_each_level")
class TestCounting:
    def test_the_worked_examples(self):
        for example in EXAMPLES.values():
            found = search(example["variant"], [example["puzzle"]])
            assert found.decided[0]
            assert found.counts[0] == {"unique": 1, "multiple": 2}.get(example["status"], 0)
            assert not example["solution"] or found.first.tolist() == [
                values_of(example["solution"])
            ]

    @pytest.mark.parametrize(
        ("name", "grids"),
        [("4x4", 288), ("4x4-diagonal", 48), ("4x4-latin", 576), ("6x6-diagonal", 8640)],
    )
    def test_all_the_grids_of_a_small_variant(self, name, grids):
        found = search(name, ["." * variant_named(name).cell_count], limit=10**6)
        assert (found.counts[0], found.decided[0]) == (grids, True)
        assert (found.first != found.second).any()

    def test_a_spent_budget_leaves_a_puzzle_undecided(self):
        assert not kernel.search(Puzzles(NINE, EMPTY), budget=3).decided[0]

    def test_nothing(self):
        assert len(search("9x9", []).counts) == 0

    @pytest.mark.corpus
    @pytest.mark.parametrize("name", ["17-clue", "top1465", "hardest", "gecode-16x16"])
    def test_public_unique_puzzles(self, name):
        texts = (SHARED / f"data/{name}.txt").read_text().split()
        variant = variant_named("16x16" if "16" in name else "9x9")
        puzzles = batch_of(variant, texts).values
        found = kernel.search(Puzzles(variant, puzzles))
        assert found.decided.all()
        assert (found.counts == 1).all()
        assert ((puzzles == 0) | (puzzles == found.first)).all()
        for unit in variant.units:
            assert (np.sort(found.first[:, unit.cells]) == np.arange(1, variant.size + 1)).all()

    @pytest.mark.corpus
    def test_public_solution_counts(self):
        cases = [
            line.split(":") for line in (SHARED / "data/solution-counts.txt").read_text().split()
        ]
        found = search("9x9", [case[0] for case in cases], limit=10_000)
        assert found.counts.tolist() == [int(case[1]) for case in cases]
        for case, solution in zip(cases, found.first.tolist(), strict=True):
            assert case[1] != "1" or solution == values_of(case[2])


@pytest.mark.parametrize("call", [kernel.search, kernel.fingerprints, rate])
@pytest.mark.parametrize(
    ("variant", "puzzles", "regions", "words"),
    [
        (NINE, np.zeros((1, 80), np.uint8), None, "each cell"),
        (NINE, np.zeros(81, np.uint8), None, "two-dimensional"),
        (NINE, np.full((1, 81), 257), None, "uint8"),
        (NINE, EMPTY + 10, None, "out of range"),
        (NINE, EMPTY, EMPTY + 1, "jigsaw"),
        (JIGSAW, EMPTY, None, "jigsaw"),
        (JIGSAW, EMPTY, EMPTY, "out of range"),
        (JIGSAW, EMPTY, EMPTY + 1, "one cell for each symbol"),
        (JIGSAW, EMPTY, np.ones((2, 81), np.uint8), "needs its regions"),
    ],
)
def test_a_bad_array_raises_before_any_loop(call, variant, puzzles, regions, words):
    with pytest.raises(ValueError, match=words):
        call(Puzzles(variant, puzzles, regions))


@pytest.mark.parametrize("cells", [range(8), range(75, 84), [0] * 9])
def test_a_bad_unit_raises_before_any_loop(cells):
    units = [(unit.cells, unit.is_box) for unit in NINE.units]
    with pytest.raises(ValueError, match="one cell for each symbol"):
        _native.Rules(9, 81, [*units, (list(cells), False)], [(range(9), range(9, 18))])


@pytest.mark.parametrize("columns", [range(8), range(18, 27), range(40, 49)])
def test_a_bad_square_raises_before_any_loop(columns):
    units = [(unit.cells, unit.is_box) for unit in NINE.units]
    with pytest.raises(ValueError, match="must make squares"):
        _native.Rules(9, 81, units, [(range(9), columns)])


@pytest.mark.parametrize("name", ["4x4", "9x9-windoku", "16x16-composite", "25x25-diagonal"])
def test_random_bytes_in_range_are_harmless(name):
    variant, chance = variant_named(name), np.random.default_rng(1)
    shape = (40, variant.cell_count)
    clues = chance.integers(1, variant.size + 1, shape, np.uint8) * (
        chance.random(shape) < chance.random((40, 1))
    )
    found = kernel.search(Puzzles(variant, clues), budget=200)
    solved = found.counts > 0
    assert ((clues == 0) | (clues == found.first))[solved].all()
    assert not solved.all()
