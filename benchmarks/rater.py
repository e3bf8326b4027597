"""The rater's agreement with Sudoku Explainer 1.2.1, and its speed.

python -m benchmarks.rater RATINGS.csv
python -m benchmarks.rater TOP.csv --top [--forge PROGRAM] [--sample N]

The file has the columns `puzzle` (9x9) and `ser` (Explainer's rating). With --top it is rated with
nested chains, and timed by bracket beside sukaku-forge's rater, if that is given.
"""

import argparse
import csv
import math
import resource
import subprocess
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
LEAST_EQUAL_AT_THE_TOP = 0.97
LEAST_TIMES_FORGE = 3
BRACKETS = [(90, 94), (95, 99), (100, 104), (105, 109), (110, 114), (115, 119)]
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


def forge_seconds(program: Path, puzzles: Puzzles) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    lines = "".join(f"{puzzle.clues}\n" for puzzle in puzzles)
    command = [str(program), "--allow-uniqueness"]
    subprocess.run(command, input=lines, text=True, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def the_top(puzzles: Puzzles, theirs: np.ndarray, forge: Path | None, sample: int) -> bool:
    misses, seconds, met = np.zeros(len(puzzles), int), np.zeros(len(puzzles)), True
    for row in range(len(puzzles)):
        start = time.process_time()
        grade = rate(puzzles.select(np.array([row])), nested=True)
        seconds[row] = time.process_time() - start
        misses[row], met = abs(grade.tenths[0] - theirs[row]), met and grade.exact[0]
    for lowest, highest in BRACKETS:
        if not len(rows := np.flatnonzero((lowest <= theirs) & (theirs <= highest))):
            continue
        line = (
            f"{lowest / 10}-{highest / 10}: {(misses[rows] == 0).sum()} of {len(rows)} equal, "
            f"{seconds[rows].mean():.3f} s each, {seconds[rows].max():.2f} s at most"
        )
        if forge:
            rows = np.array(
                [run[len(run) // 2] for run in np.array_split(rows, min(sample, len(rows)))]
            )
            peer = forge_seconds(forge, puzzles.select(rows))
            times = peer / seconds[rows].sum()
            line += (
                f"; on {len(rows)}, forge takes {peer / len(rows):.2f} s, {times:.1f} times ours"
            )
            met &= lowest < 100 or times >= LEAST_TIMES_FORGE
        print(line, flush=True)
    print(f"{(misses == 0).sum()} of {len(misses)} equal; the worst is {misses.max() / 10} off")
    return bool(met and (misses == 0).mean() >= LEAST_EQUAL_AT_THE_TOP and misses.max() <= 1)


def the_usual(puzzles: Puzzles, theirs: np.ndarray) -> bool:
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
    return speed >= LEAST_RATE and equal == len(puzzles)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--top", action="store_true")
    parser.add_argument("--forge", type=Path, help="the program sukaku-forge-rate")
    parser.add_argument("--sample", type=int, default=5, help="its puzzles in each bracket")
    given = parser.parse_args()
    rated = read_ratings(given.ratings)
    met = the_top(*rated, given.forge, given.sample) if given.top else the_usual(*rated)
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
