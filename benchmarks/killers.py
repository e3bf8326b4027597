"""How the grades of published killers follow their labels."""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.effort import spearman
from pipeline.grading.bands import BANDS, band_of
from pipeline.grading.ladders import rate
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles


def graded(row: dict) -> dict:
    variant = variant_named(row["variant"])
    grades = rate(Puzzles.of(variant, [Puzzle.from_row(variant, {"regions": None, **row})]))
    rating, exact = grades.rating[0], grades.exact[0]
    found = {"rating": rating, "exact": exact, "effort": grades.effort[0]}
    return {"label": row.get("label") or "", "band": band_of(rating, exact), **found}


def report(name: str, rows: list[dict], levels: list[int]) -> None:
    print(f"{name}: {len(rows)} puzzles, {dict(Counter(row['band'] for row in rows))}")
    for column in ("rating", "effort"):
        ours = np.array([row[column] for row in rows])
        print(f"  Spearman with {column}: {spearman(ours, np.array(levels)):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="JSON Lines with variant, puzzle, marks and label")
    rows = [graded(json.loads(line)) for line in parser.parse_args().file.read_text().splitlines()]
    print(f"{sum(row['exact'] for row in rows)} of {len(rows)} ratings are exact")
    banded = [row for row in rows if row["label"] in BANDS]
    report("Labelled with a band", banded, [BANDS.index(row["label"]) for row in banded])
    print(" ", dict(Counter(f"{row['label']} as {row['band']}" for row in banded)))
    booked = [row for row in rows if ", book " in row["label"]]
    report("Numbered by book", booked, [int(row["label"].split()[-1]) for row in booked])


if __name__ == "__main__":
    main()
