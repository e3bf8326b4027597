"""Puzzles with known answers, and ways to run the commands on them."""

import csv
import json
import random

from click.testing import CliRunner

from pipeline.cli import main
from support import FIXTURES

with (FIXTURES / "examples.csv").open() as _file:
    EXAMPLES = {row["name"]: row for row in csv.DictReader(_file)}

FOUR, SIX, EIGHT, NINE, TEN, SIXTEEN = (
    EXAMPLES[name]["puzzle"] for name in ("small", "six", "eight", "solvable", "ten", "sixteen")
)
FORMS = json.loads((FIXTURES / "forms" / "expected.json").read_text())
MEDIUM, EXPERT, HARDER = FORMS["lines-zeros.sdm"]["puzzles"]
FINISHED = EXAMPLES["solvable"]["solution"]


def rows_of(grid):
    side = round(len(grid) ** 0.5)
    return [grid[start : start + side] for start in range(0, len(grid), side)]


def values_of(grid):
    return [0 if symbol == "." else int(symbol, 36) for symbol in grid]


def patterned(width, height):
    """A finished grid in which each row is the one before it, shifted."""
    side = width * height
    return "".join(
        "123456789ABCDEFGHIJKLMNOP"[(row * width + row // height + column) % side]
        for row in range(side)
        for column in range(side)
    )


def thinned(grid, share, seed):
    """The grid with about this share of its cells blanked."""
    chance = random.Random(seed)
    return "".join("." if chance.random() < share else symbol for symbol in grid)


def shuffled(grid, width, height, seed):
    """An isomorph: symbols renamed, and rows and columns moved within and with their boxes."""
    chance, side = random.Random(seed), width * height

    def order(group):
        groups = chance.sample(range(side // group), side // group)
        return [g * group + n for g in groups for n in chance.sample(range(group), group)]

    rows, columns = order(height), order(width)
    symbols = "123456789ABCDEFGHIJKLMNOP"[:side]
    renamed = grid.translate(str.maketrans(symbols, "".join(chance.sample(symbols, side))))
    if width == height and chance.random() < 0.5:
        return "".join(renamed[row * side + column] for column in columns for row in rows)
    return "".join(renamed[row * side + column] for row in rows for column in columns)


def clues_of(entry):
    return entry.puzzle and entry.puzzle.clues


def run(*arguments, expect=0, input=None):
    """Run a command in this process; it must exit as expected, and not by a crash."""
    done = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert done.exit_code == expect, done.output
    return done


def records(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).stdout.splitlines()]


JIGSAW = "..95....2.14.....3.7...9...1.......8..68.59..6.......7...7...9.2.....68.5....62.."
REGIONS = "122222233124422333111444355114466335711466355777466655777869559877869999888888999"
JIGSAW_SOLVED = "869547312914628753473159826157392468726835941695284137382761594241973685538416279"
