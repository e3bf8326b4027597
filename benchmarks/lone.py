"""The library on one 9x9 at a time: the median CPU time of a call, over different puzzles."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

import pipeline
from benchmarks.measure import cpu_of, machine, tdoku_solver

COUNT = 1000
MOST_TIMES_TDOKU = 10


def microseconds(call: Callable, arguments: Iterable) -> float:
    return 1e6 * median(cpu_of(partial(call, each)) for each in arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tdoku", type=Path, required=True, help="built as a shared library")
    parser.add_argument("files", nargs="*", type=Path, help="more 9x9 puzzles, one on each line")
    given = parser.parse_args()
    easy = pipeline.generate(count=COUNT, difficulty="easy", seed=1)["puzzle"].to_pylist()
    collections = {"easy": easy} | {f.stem: f.read_text().split()[:COUNT] for f in given.files}
    print(machine())
    tdoku, ratios = tdoku_solver(given.tdoku), []
    for name, texts in collections.items():
        theirs, ours = (
            microseconds(tdoku, map(str.encode, texts)),
            microseconds(pipeline.solve, texts),
        )
        ratios.append(ours / theirs)
        print(f"solve, {name}: {ours:.0f} µs, {ratios[-1]:.1f} times tdoku's {theirs:.1f}")
    calls = {
        "rate": (pipeline.rate, easy),
        "explain": (pipeline.explain, easy),
        "explain, with patterns": (lambda text: pipeline.explain(text).steps[0].pattern, easy),
        "hint": (pipeline.hint, easy),
        "generate": (lambda seed: pipeline.generate(difficulty="easy", seed=seed), range(COUNT)),
    }
    for name, (call, arguments) in calls.items():
        print(f"{name}, easy: {microseconds(call, arguments):.0f} µs")
    sys.exit(0 if max(ratios) <= MOST_TIMES_TDOKU else "A target was missed.")


if __name__ == "__main__":
    main()
