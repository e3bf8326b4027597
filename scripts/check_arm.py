"""Cross-compiles the kernel for aarch64, and compares its rows under qemu-user with ours."""

import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path

import numpy as np

from pipeline import kernel
from pipeline.grading.ladders import ladder_of
from pipeline.jobs.recipe import Recipe
from pipeline.kernel.generation import ALLOWANCE_PER_CELL
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.symmetry import images, orbits

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "pipeline/kernel/src"
CASES = [
    *(("16x16", band, 40) for band in ("easy", "medium", "hard")),
    ("9x9", "expert", 40),
    ("9x9", "extreme", 8),
    ("9x9", None, 60),
    ("9x9-jigsaw-diagonal", "hard", 20),
    ("12x12-composite", "hard", 20),
    *(("9x9-killer", band, 10) for band in ("easy", "hard")),
    ("6x6-jigsaw-killer", "expert", 6),
    ("25x25", "medium", 8),
]


def build(program: Path) -> None:
    sources = [path for path in SOURCE.rglob("*.cpp") if path.parent.name != "python"]
    flags = ["-std=c++20", "-O2", "-ffp-contract=off", "-static", "-I", SOURCE, "-o", program]
    subprocess.run(
        ["aarch64-linux-gnu-g++", *flags, ROOT / "scripts/arm_rows.cpp", *sources], check=True
    )


def agrees(program: Path, name: str, band: str | None, count: int) -> bool:
    """With no band, the puzzles are minimal."""
    variant = variant_named(name)
    aim = Recipe(0, band, "rotate180" if band else "none", minimal=not band).aim(variant)
    numbers = [variant.size, variant.jigsaw, count, len(variant.units)]
    numbers += (n for unit in variant.units for n in (variant.size, *unit.cells, unit.is_box))
    groups = orbits(aim.symmetry, variant.board)
    numbers += [len(groups), *(n for orbit in groups for n in (len(orbit), *orbit))]
    numbers += (round(10 * min(end, 100)) for end in aim.rating)
    numbers += [aim.minimal, ALLOWANCE_PER_CELL * variant.cell_count, *aim.cages]
    numbers += [min(aim.clues[1], variant.cell_count), variant.cell_count]
    numbers += images(aim.symmetry, variant.board)
    ladder = ladder_of(variant)
    words = [*map(int, numbers), ladder.beyond, len(ladder.listings), *chain(*ladder.listings)]
    request = " ".join(map(str, words))
    printed = subprocess.check_output(["qemu-aarch64", program], input=request, text=True)

    made = kernel.generate(variant, ladder, aim, 1, 0, count)
    met, grades = made.met_aim, made.grades.select(made.met_aim)
    batch = made.puzzles.select(met)
    columns = [grades.tenths, grades.effort.view(np.uint64), made.work[met]]
    columns += [[int(digits, 16) for digits in kernel.fingerprints(batch)]]
    columns += [kernel.search(batch, budget=100_000).counts, *batch.values.T]
    expected = [" ".join(map(str, row)) for row in zip(*columns, strict=True)]
    same = bool(expected) and printed.splitlines() == expected
    print(f"{name} {band or 'minimal'}: {len(expected)} rows {'agree' if same else 'DIFFER'}")
    return same


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder, "rows"))
        verdicts = [agrees(Path(folder, "rows"), *case) for case in CASES]
    sys.exit(not all(verdicts))
