"""`solve` on ten times the input: time must grow in step, and memory not at all.

With `--against`, how fast each form is read, as a ratio to another installation.
"""

import argparse
import bz2
import gzip
import json
import lzma
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.measure import PIPELINE, Cost, cost_of, machine

ROUNDS = 3
MOST_TIME_GROWTH = 11
MOST_MEMORY_GROWTH = 1.25
LEAST_JSONL_GAIN = 3
NOISE = 0.03  # By how much two runs of the same code differ.
SOLVED_FORMATS = ("lines", "kaggle", "jsonl")
COMPRESSIONS: dict[str, Callable[[bytes], bytes]] = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": partial(lzma.compress, preset=1),
}
LINE_FORMS: dict[str, Callable[[str], str]] = {
    "hodoku": lambda puzzle: f":0000:x:{puzzle}:::",
    "729": lambda puzzle: puzzle.translate(_PLACES),
}
# These are compared on a tenth as many puzzles, and the drawn ones on a hundredth.
RECORD_FORMS: dict[str, Callable[[list[str]], str]] = {
    "json": lambda puzzles: json.dumps([{"puzzle": each} for each in puzzles], indent=1),
    "xml": lambda puzzles: f"<set>{''.join(f'<puzzle>{each}</puzzle>' for each in puzzles)}</set>",
}
DRAWN_FORMS: dict[str, Callable[[str], str]] = {
    "rows": str,
    "spaced": " ".join,
    "sheet": lambda row: ",".join(row).replace(".", ""),
}
# The first reading loads the readers, which the second then has.
READ = """
import sys, time
from itertools import islice
from pipeline.formats.reading import read_puzzles
list(islice(read_puzzles(sys.argv[1:]), 1))
started = time.process_time()
count = sum(1 for entry in read_puzzles(sys.argv[1:]) if entry.puzzle)
print(count / (time.process_time() - started))
"""
OTHER_FORMS = (*COMPRESSIONS, "zip", "npy", "npz", "parquet", *LINE_FORMS)
_PLACES = {ord(d): "." * (int(d) - 1) + d + "." * (9 - int(d)) for d in "123456789"}
_PLACES[ord(".")] = "123456789"


def cost(*arguments: object) -> Cost:
    return cost_of([*PIPELINE, *arguments])


def compare(name: str, rows: int, small: list[object], large: list[object]) -> bool:
    pairs = [(cost(*small), cost(*large)) for _ in range(ROUNDS)]
    times = [more.cpu / less.cpu for less, more in pairs]
    time = statistics.median(times)
    memory = statistics.median(more.megabytes / less.megabytes for less, more in pairs)
    best = min(more for _, more in pairs)
    print(
        f"{name:<14}{time:>6.1f}x ({min(times):.1f}-{max(times):.1f}){memory:>8.2f}x"
        f"{10 * rows / best.cpu:>12,.0f}{best.megabytes:>8.0f}",
        flush=True,
    )
    return time <= MOST_TIME_GROWTH and memory <= MOST_MEMORY_GROWTH


def write_others(lines: Path, name: str) -> None:
    """The puzzles of a file of lines in one of `OTHER_FORMS`."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    puzzles, path = lines.read_text().split(), lines.with_suffix(f".{name}")
    grids = np.frombuffer("".join(puzzles).replace(".", "0").encode(), np.uint8) - ord("0")
    with path.open("wb") as file:
        if name in COMPRESSIONS:
            file.write(COMPRESSIONS[name](lines.read_bytes()))
        elif name in LINE_FORMS:
            file.writelines(LINE_FORMS[name](puzzle).encode() + b"\n" for puzzle in puzzles)
        elif name == "zip":
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                archive.write(lines, "puzzles.txt")
        elif name == "npy":
            np.save(file, grids.reshape(-1, 9, 9))
        elif name == "npz":
            np.savez_compressed(file, puzzles=grids.reshape(-1, 81))
        else:
            pq.write_table(pa.table({"puzzle": puzzles}), file)


def reading_speed(python: str, path: Path) -> float:
    return float(subprocess.check_output([python, "-P", "-c", READ, path]))


def compare_reading(lines: Path, other_python: str) -> bool:
    """Puzzles a second of CPU time, theirs and ours by turns."""
    puzzles = lines.read_text().split()
    for name, write in RECORD_FORMS.items():
        lines.with_suffix(f".{name}").write_text(write(puzzles[::10]))
    for name, spell in LINE_FORMS.items():
        lines.with_suffix(f".{name}").write_text("\n".join(map(spell, puzzles[::100])))
    for name, spell in DRAWN_FORMS.items():
        grids = ([spell(each[n : n + 9]) for n in range(0, 81, 9)] for each in puzzles[::100])
        lines.with_suffix(f".{name}").write_text("\n\n".join(map("\n".join, grids)))
    met = True
    for name in (*SOLVED_FORMATS, *OTHER_FORMS, *RECORD_FORMS, *DRAWN_FORMS):
        path, pythons = lines.with_suffix(f".{name}"), (other_python, sys.executable)
        rounds = [[reading_speed(python, path) for python in pythons] for _ in range(ROUNDS)]
        theirs, ours = map(max, zip(*rounds, strict=True))
        print(f"{name:<10}{theirs:>10,.0f}{ours:>10,.0f}{ours / theirs:>7.2f}x", flush=True)
        met &= ours / theirs >= (LEAST_JSONL_GAIN if name == "jsonl" else 1 - NOISE)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", type=int, default=30_000, help="Of the smaller input. 1000 is for a quick look."
    )
    parser.add_argument("--against", metavar="PYTHON", help="That of release 0.2.0's environment.")
    arguments = parser.parse_args()
    rows = arguments.rows
    print(machine())
    with TemporaryDirectory() as folder:
        banks = [Path(folder, str(count)) for count in (rows, 10 * rows)]
        for bank in banks:
            options = "--difficulty", "medium", "--seed", 1, "--pages", "none", "--out", bank
            cost("generate", "--variant", "9x9", "--count", bank.name, *options)
            for name in SOLVED_FORMATS:
                cost("export", bank, "--format", name, "--out", f"{bank}.{name}")
            for name in OTHER_FORMS:
                write_others(Path(f"{bank}.lines"), name)
        if arguments.against:
            is_met = compare_reading(Path(f"{banks[1]}.lines"), arguments.against)
            sys.exit(None if is_met else "Missed: a form reads too slowly.")
        print(f"{rows:,} and {10 * rows:,} medium 9x9 puzzles")
        print(f"{'':<14}{'time (spread)':>17}{'memory':>9}{'a second':>12}{'MB':>8}")
        met = [
            compare(f"solve {name}", rows, *(["solve", f"{bank}.{name}"] for bank in banks))
            for name in (*SOLVED_FORMATS, *OTHER_FORMS)
        ]
    if not all(met):
        sys.exit(
            f"Missed: {MOST_TIME_GROWTH}x the time and {MOST_MEMORY_GROWTH}x the memory at most."
        )


if __name__ == "__main__":
    main()
