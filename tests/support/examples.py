"""Killers and boards for tests of reading and writing."""

import json
import random
from functools import cache

from pipeline import Grid, SatSolver, load_variant, solve


def cage(value, *cells):
    return {"type": "cage", "cells": list(cells), "value": value}


# These two are what `sgt-solo --generate 1` gives for 2x2k#1 and 3x3kdb#1.
SOLO_KILLER = "2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a"
SOLO_NINE = (
    "3x3k:zzzc,_aaaaaabaaa____a_____a___aa__a__a__a__a_aa_aabb_a___aa____a___aa___aa___a______a__a_"
    "a_aa_a_b_aaaa,16_19a4a13a11d6a16b12_16a9a17a10_4a5a11a13_8b10a8a12b8b14a3a8a11_18_7_12b16_10d1"
    "0a20b26b15_7h"
)
CAGES = [
    *(cage(3, 0, 1), cage(8, 2, 3, 7), cage(4, 4, 8), cage(6, 5, 6)),
    *(cage(9, 9, 12, 13), cage(6, 10, 11), cage(4, 14, 15)),
]
KILLER = Grid("." * 16, marks=CAGES)
# Each row is one cage.
JSUDOKU = "3x3::k:" + "".join(f"{45 * 256 + row}:" * 9 for row in range(9))


def record(grid, **fields):
    own = {"variant": grid.variant.name, "puzzle": grid.text, "marks": grid.marks}
    return json.dumps(own | {"regions": grid.regions} | fields) + "\n"


@cache
def board(name):
    """A puzzle with one solution, and about a quarter of its cells blank."""
    variant, chance = load_variant(name), random.Random(1)
    full = SatSolver().solve(Grid([0] * variant.board.area, variant)).witnesses[0]
    while True:
        puzzle = Grid([value * (chance.random() > 0.25) for value in full.values], variant)
        if solve(puzzle).solution:
            return puzzle


def board_rows(grid, gap="#", blank="."):
    labels = [{"#": gap, ".": blank}.get(label, label) for label in grid.text]
    width = grid.variant.board.width
    return [labels[start : start + width] for start in range(0, len(labels), width)]
