"""Fits the weights of `effort` to players' times, and cross-validates the fit.

The file has the columns `puzzle` (9x9) and `mean_seconds`. The weights belong in
pipeline/grading/techniques.py.
"""

import argparse
import csv
import sys
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.grading.explanation import Explanation, explain
from pipeline.grading.techniques import LOOKING_ALONG_LINES, THINKING
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.puzzle import Puzzle

CLASSIC = variant_named("9x9")
WEIGHTS = (*LOOKING_ALONG_LINES, THINKING.turn)
FOLDS = 10
SHUFFLES = 10
LEAST_CORRELATION = 0.65

_UNITS = np.array([unit.cells for unit in CLASSIC.units])


class Timed(NamedTuple):
    """One entry for each puzzle."""

    seconds: np.ndarray
    terms: np.ndarray
    effort: np.ndarray
    rating: np.ndarray
    clues: np.ndarray


def terms_of(puzzle: str, solve: Explanation) -> tuple[float, float, float]:
    """What the three weights multiply, worked out anew from the solve's steps."""
    marks = np.ones((81, 9), bool)

    def place(cell: int, symbol: str) -> None:
        marks[_UNITS[(cell == _UNITS).any(axis=1)], int(symbol) - 1] = marks[cell] = False

    for cell, symbol in enumerate(puzzle):
        if symbol != ".":
            place(cell, symbol)
    looking = to_lines = to_more = 0.0
    for _, wave in groupby(solve.steps, lambda step: step.wave):
        steps, open_cells = list(wave), marks.any(axis=1).sum()
        if steps[0].technique.startswith("hidden-single"):
            sightings = (marks[_UNITS].sum(axis=1) == 1).sum()
            looking += len(steps) * open_cells / (sightings + 2)
        to_lines += open_cells * (steps[0].rating == 1.5)
        to_more += open_cells * (steps[0].rating > 1.5)
        for step in steps:
            for cell, symbol in step.placements:
                place(cell, symbol)
            for cell, symbol in step.eliminations:
                marks[cell, int(symbol) - 1] = False
    return looking, to_lines, to_more


def read_times(path: Path) -> Timed:
    rows = []
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            puzzle, seconds = row["puzzle"], float(row["mean_seconds"])
            solve = explain(Puzzle(CLASSIC, puzzle))
            clues = 81 - puzzle.count(".")
            rows.append((seconds, terms_of(puzzle, solve), solve.effort, solve.rating, clues))
    return Timed(*map(np.array, zip(*rows, strict=True)))


def fit(terms: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """A base time and the weights, by least squares on the logarithm of time (Gauss-Newton)."""
    design = np.column_stack([np.ones(len(terms)), terms])
    weights = np.array([np.median(seconds), 0, 0, 0])
    for _ in range(30):
        predicted = design @ weights
        change = np.linalg.lstsq(design / predicted[:, None], np.log(seconds / predicted))[0]
        weights += change / 2
    return weights


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    def ranks(values: np.ndarray) -> np.ndarray:
        ordered = np.sort(values)
        return ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def cross_validated(timed: Timed, seed: int) -> float:
    """Each puzzle is predicted by weights that were fitted without it."""
    folds = np.random.default_rng(seed).permutation(len(timed.seconds)) % FOLDS
    predicted = np.zeros(len(folds))
    for fold in range(FOLDS):
        base, *weights = fit(timed.terms[folds != fold], timed.seconds[folds != fold])
        predicted[folds == fold] = base + timed.terms[folds == fold] @ weights
    return spearman(predicted, timed.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=Path)
    timed = read_times(parser.parse_args().times)
    base, *weights = fit(timed.terms, timed.seconds)
    scores = [cross_validated(timed, seed) for seed in range(SHUFFLES)]
    print(f"{len(timed.seconds):,} puzzles: {base:.0f} seconds, and weights {np.round(weights, 2)}")
    print(f"The kernel's weights are {WEIGHTS}. Spearman correlation with players' time:")
    print(f"  fewer clues              {spearman(-timed.clues, timed.seconds):.3f}")
    print(f"  rating                   {spearman(timed.rating, timed.seconds):.3f}")
    print(f"  effort                   {spearman(timed.effort, timed.seconds):.3f}")
    print(f"  effort, cross-validated  {np.mean(scores):.3f} (lowest {min(scores):.3f})")
    if not np.allclose(timed.terms @ WEIGHTS, timed.effort):
        sys.exit("The kernel's effort is no longer the sum that is fitted here.")
    sys.exit(0 if min(scores) >= LEAST_CORRELATION else "A target was missed.")


if __name__ == "__main__":
    main()
