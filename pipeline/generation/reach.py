"""Which bands a variant reaches, by trying. pipeline/grading/reach.py has the usual answers."""

from pipeline import kernel
from pipeline.generation.supply import DRY_ATTEMPTS, DRY_WORK
from pipeline.grading.ladders import ladder_of
from pipeline.jobs.recipe import Recipe
from pipeline.sudoku.variant import Variant


def reaches(variant: Variant, band: str, symmetry: str, wanted: int = 1) -> bool:
    """Whether attempts give so many puzzles before a run would give up."""
    aim, step = Recipe(0, band, symmetry).aim(variant), 32 if variant.size < 9 else wanted
    found = attempts = work = 0
    while found < wanted and attempts < DRY_ATTEMPTS and work < DRY_WORK:
        made = kernel.generate(variant, ladder_of(variant), aim, 0, attempts, step)
        found, attempts, work = found + made.met_aim.sum(), attempts + step, work + made.work.sum()
    return found >= wanted
