import math
import threading
from dataclasses import replace

import numpy as np
import pytest

from pipeline import kernel
from pipeline.generation.recipe import Recipe
from pipeline.grading.bands import band_range
from pipeline.kernel import Aim
from pipeline.library.solvers import SatSolver
from pipeline.sudoku.catalog import variant_named, variant_names
from support import sweep
from support.kernel import attempt

MOVES = {
    "rotate180": lambda clues: clues[:, ::-1, ::-1],
    "rotate90": lambda clues: np.rot90(clues, axes=(1, 2)),
    "mirror": lambda clues: clues[:, :, ::-1],
    "transpose": lambda clues: clues.swapaxes(1, 2),
}


def attempts(name, count, band="medium", key=1, first=0, **aim):
    rating = band_range(band) if band else (0, math.inf)
    return attempt(name, Aim(rating=rating, **aim), count, key, first)


def everything(made):
    fields = [made.met_aim, made.work, made.puzzles.values, made.solutions, *made.grades.arrays()]
    return list(zip(*(field.tolist() for field in fields), strict=True))


@pytest.mark.parametrize("size", sweep(range(4, 26), [4, 6, 9, 16]))
def test_every_variant_gives_unique_puzzles_that_obey_its_rules(size):
    for name in (name for name in variant_names() if name.startswith(f"{size}x")):
        variant, made = (
            variant_named(name),
            attempt(name, Recipe(0, "easy"), 2 if size > 12 else 24),
        )
        good = made.met_aim
        found = kernel.search(made.puzzles.select(good))
        assert good.any(), name
        assert found.decided.all(), name
        assert (found.counts == 1).all(), name
        assert (found.first == made.solutions[good]).all(), name
        for unit in variant.units:
            assert (np.sort(found.first[:, unit.cells]) == np.arange(1, size + 1)).all(), name


@pytest.mark.parametrize(
    ("name", "band", "most"),
    [
        ("16x16", "easy", 111),
        ("16x16", "medium", 106),
        ("16x16", "hard", 106),
        ("25x25", "medium", 295),
    ],
)
def test_puzzles_are_dug_properly(name, band, most):
    made = attempts(name, 64 if name == "16x16" else 16, band)
    assert made.puzzles.clue_counts()[made.met_aim].mean() <= most


@pytest.mark.parametrize("size", [8, 9])
@pytest.mark.parametrize("symmetry", [*MOVES, "none"])
def test_clues_have_the_symmetry_asked_for_and_no_other(symmetry, size):
    clues = (
        attempts(f"{size}x{size}", 20, symmetry=symmetry).puzzles.values.reshape(-1, size, size) > 0
    )
    held = {name for name, move in MOVES.items() if (move(clues) == clues).all()}
    assert held == {"rotate90": {"rotate90", "rotate180"}, "none": set()}.get(symmetry, {symmetry})


@pytest.mark.parametrize(
    ("name", "aim"),
    [
        ("9x9", {"band": "easy"}),
        ("9x9", {"band": "expert"}),
        ("9x9", {"band": None, "minimal": True}),
        ("9x9", {"band": None, "pattern": tuple(range(0, 81, 2))}),
        ("12x12-composite", {"band": "hard"}),
        ("9x9-jigsaw-diagonal", {"band": "hard"}),
        ("18x18", {"band": "medium"}),
    ],
)
def test_an_attempt_depends_on_neither_the_vector_level_nor_its_neighbours(name, aim, monkeypatch):
    expected = everything(attempts(name, 36, **aim))
    for level in kernel.vector_levels():
        monkeypatch.setenv("PIPELINE_SIMD", level)
        assert everything(attempts(name, 11, first=25, **aim)) == expected[25:]


@pytest.mark.parametrize(
    ("name", "symmetry"), [("9x9", "none"), ("9x9", "mirror"), ("16x16", "none")]
)
def test_no_single_clue_can_go_from_a_minimal_puzzle(name, symmetry):
    made = attempts(name, 8 if name == "9x9" else 1, None, minimal=True, symmetry=symmetry)
    assert made.met_aim.any()
    for puzzle in made.puzzles.values[made.met_aim]:
        less_one = puzzle * (1 - np.eye(len(puzzle), dtype=np.uint8)[puzzle > 0])
        assert (
            kernel.search(replace(made.puzzles, values=less_one), budget=10**7).counts == 2
        ).all()


def test_grids_are_fresh_and_not_shuffles_of_one():
    # Swapping rows, columns or symbols keeps the number of rectangles with equal opposite corners.
    grids = attempts("9x9", 50, "easy").solutions.reshape(-1, 9, 9)
    a, b = grids[:, :, None, :, None], grids[:, None, :, None, :]
    crossed = (a == b) & (a.swapaxes(3, 4) == b.swapaxes(3, 4))
    assert len(set(crossed.sum(axis=(1, 2, 3, 4)).tolist())) > 10


def test_every_seed_to_200_finishes_at_16x16():
    assert all(attempts("16x16", 1, "easy", key=seed).met_aim[0] for seed in range(201))


@pytest.mark.parametrize("size", range(5, 17))
def test_jigsaw_regions_are_connected_irregular_and_new(size):
    made = attempts(f"{size}x{size}-jigsaw", 8, "easy")
    layouts = made.puzzles.regions[made.met_aim].reshape(-1, size, size)
    assert len(np.unique(layouts, axis=0)) >= max(len(layouts) - 1, 3)
    for layout in layouts:
        assert list(dict.fromkeys(layout.ravel())) == list(range(1, size + 1))
        rectangles = 0
        for region in (layout == label for label in range(1, size + 1)):
            height, width = region.any(axis=1).sum(), region.any(axis=0).sum()
            assert min(height, width) > 1
            assert is_connected(region)
            rectangles += height * width == size
        assert rectangles <= size // 8
        for lines in (layout, layout.T) if size >= 8 else ():
            assert (lines[1:] == lines[:-1]).any(axis=1).all()
    first = next(iter(made.puzzles.select(made.met_aim)))
    assert SatSolver().search(first.rules, first.values, 2).found == 1


def is_connected(region):
    cells = set(map(tuple, np.argwhere(region)))
    reached = [cells.pop()]
    for r, c in reached:
        touching = cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        cells -= touching
        reached += touching
    return not cells


def test_another_thread_can_stop_a_long_call():
    switch, endings = kernel.StopSwitch(), []

    def work():
        switch.watch()
        with pytest.raises(kernel.StoppedError) as ending:
            attempts("16x16", 2000, "extreme")
        endings.append(ending)

    thread = threading.Thread(target=work)
    thread.start()
    threading.Timer(0.3, switch.stop).start()
    thread.join()
    assert endings
