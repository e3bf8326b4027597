"""Which bands each built-in variant reaches, for the table in pipeline/grading/reach.py.

A band is reached if its attempts give a few puzzles at a rate that a run would not give up on.
"""

import argparse
import re

from pipeline.generation.reach import reaches
from pipeline.generation.recipe import Recipe
from pipeline.grading.bands import BANDS
from pipeline.grading.reach import bands_reached
from pipeline.sudoku.catalog import variant_named, variant_names

WANTED = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="?", default="", help="a regular expression")
    for name in filter(re.compile(parser.parse_args().names).match, variant_names()):
        variant, found = variant_named(name), ()
        for symmetry in ("rotate180", "none"):
            found = tuple(
                b for b in BANDS if b in found or reaches(variant, Recipe(0, b, symmetry), WANTED)
            )
            remark = "" if found == bands_reached(name, symmetry) else "(the table differs)"
            print(name, f"{symmetry}:", *found, remark, flush=True)


if __name__ == "__main__":
    main()
