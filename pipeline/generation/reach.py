"""Which bands a variant reaches, by trying. pipeline/grading/reach.py has the usual answers."""

from pipeline import kernel
from pipeline.generation.supply import DRY_ATTEMPTS, DRY_WORK
from pipeline.grading.ladders import ladder_of
from pipeline.jobs.recipe import Recipe
from pipeline.sudoku.variant import Variant

_LANES = 32


def reaches(
    variant: Variant, recipe: Recipe, wanted: int = 1, most_attempts: int = DRY_ATTEMPTS
) -> bool:
    """Whether attempts give so many puzzles before a run would give up."""
    # A long trial of a small grid fills the lanes; a short one takes no more than it needs.
    step = _LANES if variant.size < 9 and most_attempts >= _LANES else wanted
    aim, found, attempts, work = recipe.aim(variant), 0, 0, 0
    while found < wanted and attempts < most_attempts and work < DRY_WORK:
        made = kernel.generate(variant, ladder_of(variant), aim, 0, attempts, step)
        found, attempts, work = found + made.met_aim.sum(), attempts + step, work + made.work.sum()
    return found >= wanted
