"""The CPU time of rare 9x9 puzzles, beside tdoku's generator if that is given.

Ours is the whole command without pages. Each of our puzzles comes from a walk of its own, while
tdoku's come from one pool and may be close relatives.
"""

import argparse
import statistics
import subprocess
import sys

import psutil

from benchmarks.measure import cost_of_generating, machine

AIMS = [
    ("--clues", "17-20", 1000),
    ("--clues", "17-19", 300),
    ("--clues", "17-18", 50),
    ("--clues", "17", 20),
    ("--rating", "9.0-", 50),
    ("--rating", "9.5-", 12),
]
# The best of the settings tried: no weight on guesses, two clues dropped, and a small pool.
TDOKU_OPTIONS = ["-p0", "-s0", "-e1", "-a1", "-g0", "-d2", "-n100"]


def tdoku_seconds(program: str, count: int) -> float:
    """For each of its first so many different puzzles of 20 clues or fewer."""
    found = set()
    with subprocess.Popen([program, *TDOKU_OPTIONS], stdout=subprocess.PIPE, text=True) as tdoku:
        while len(found) < count:
            if (puzzle := next(tdoku.stdout)[:81]).count(".") >= 61:
                found.add(puzzle)
        times = psutil.Process(tdoku.pid).cpu_times()
        tdoku.kill()
    return (times.user + times.system) / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tdoku", nargs="?", help="The path of tdoku's program `generate`.")
    tdoku = parser.parse_args().tdoku
    print(machine())
    seconds = []
    for option, value, count in AIMS:
        options = option, value, "--symmetry", "none", "--seed", 1, "--pages", "none"
        seconds.append(cost_of_generating("9x9", count, *options).cpu / count)
        print(f"{option} {value}: {seconds[-1]:.3g} s each, over {count:,}", flush=True)
    if tdoku:
        theirs = statistics.median(tdoku_seconds(tdoku, AIMS[0][2]) for _ in range(3))
        print(f"tdoku, 20 clues: {theirs:.3g} s each, {theirs / seconds[0]:.1f} times ours")
        sys.exit(0 if seconds[0] <= theirs else "A target was missed.")


if __name__ == "__main__":
    main()
