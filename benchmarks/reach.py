"""Which bands each built-in variant reaches, for the table in pipeline/grading/reach.py.

A band is reached if its attempts give a few puzzles at a rate that a run would not give up on.
"""

import argparse
import re

from pipeline import kernel
from pipeline.generation.supply import DRY_ATTEMPTS, DRY_WORK
from pipeline.grading.bands import BANDS
from pipeline.grading.ladders import ladder_of
from pipeline.grading.reach import bands_reached
from pipeline.jobs.recipe import Recipe
from pipeline.sudoku.catalog import variant_named, variant_names
from pipeline.sudoku.variant import Variant

WANTED = 4


def reaches(variant: Variant, band: str, symmetry: str) -> bool:
    aim, step = Recipe(0, band, symmetry).aim(variant), 32 if variant.size < 9 else WANTED
    found = attempts = work = 0
    while found < WANTED and attempts < DRY_ATTEMPTS and work < DRY_WORK:
        made = kernel.generate(variant, ladder_of(variant), aim, 0, attempts, step)
        found, attempts, work = found + made.met_aim.sum(), attempts + step, work + made.work.sum()
    return found >= WANTED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="?", default="", help="a regular expression")
    for name in filter(re.compile(parser.parse_args().names).match, variant_names()):
        variant, found = variant_named(name), ()
        for symmetry in ("rotate180", "none"):
            found = tuple(b for b in BANDS if b in found or reaches(variant, b, symmetry))
            remark = "" if found == bands_reached(name, symmetry) else "(the table differs)"
            print(name, f"{symmetry}:", *found, remark, flush=True)


if __name__ == "__main__":
    main()
