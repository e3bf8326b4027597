"""The rater's agreement with Sudoku Explainer 1.2.1, and its speed.

python -m benchmarks.rater RATINGS.csv

The file has the columns `puzzle` (9x9) and `ser` (Explainer's rating).
"""

import csv
import math
import sys
import time
from pathlib import Path

import numpy as np

from pipeline.grading.ladders import ladder_of, rate
from pipeline.kernel import Aim, generate
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.puzzles import Puzzles

CLASSIC = variant_named("9x9")
LEAST_RATE = 1000
ROUNDS = 5
GENERATED = [
    ("9x9", "easy", Aim(rating=(0, 1.4)), 5000),
    ("16x16", "easy", Aim(rating=(0, 1.4)), 1000),
    ("16x16", "medium", Aim(rating=(1.5, 2.4)), 1000),
    ("16x16", "hard", Aim(rating=(2.5, 4.9)), 500),
    ("16x16", "expert", Aim(rating=(5.0, 7.4)), 50),
    ("16x16", "minimal", Aim(symmetry="none", minimal=True, rated=False), 20),
    ("25x25", "medium", Aim(rating=(1.5, 2.4)), 100),
]


def read_ratings(path: Path) -> tuple[Puzzles, np.ndarray]:
    """The puzzles, and their ratings in tenths."""
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    tenths = np.array([round(10 * float(row["ser"])) for row in rows])
    return Puzzles.from_texts(CLASSIC, [row["puzzle"] for row in rows]), tenths


def microseconds_each(puzzles: Puzzles) -> float:
    """The best of a few rounds, since a shared machine only ever adds time."""
    best = math.inf
    for _ in range(ROUNDS):
        start = time.process_time()
        rate(puzzles)
        best = min(best, time.process_time() - start)
    return 1e6 * best / len(puzzles)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    puzzles, theirs = read_ratings(Path(sys.argv[1]))
    start = time.process_time()
    ours = rate(puzzles).tenths
    speed = len(puzzles) / (time.process_time() - start)
    equal = int((ours == theirs).sum())
    print(f"{len(puzzles):,} rated puzzles, {speed:,.0f} a CPU second; {equal:,} are equal")
    for name, kind, aim, count in GENERATED:
        variant = variant_named(name)
        attempts = generate(variant, ladder_of(variant), aim, key=1, first=0, count=count)
        cost = microseconds_each(attempts.puzzles.select(attempts.met_aim))
        print(f"{name} {kind}: {cost:,.1f} microseconds a puzzle")
    met = speed >= LEAST_RATE and equal == len(puzzles)
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
