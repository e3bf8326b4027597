"""What a variant reaches, by trying. pipeline/grading/reach.py has the usual answers."""

from collections.abc import Iterator

from pipeline import kernel
from pipeline.generation.options import resolve_distinct
from pipeline.generation.recipe import Recipe
from pipeline.generation.supply import DRY_ATTEMPTS, DRY_WORK
from pipeline.grading.bands import BANDS
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.variant import Variant

_LANES = 32


def reaches(
    variant: Variant, recipe: Recipe, wanted: int = 1, most_attempts: int = DRY_ATTEMPTS
) -> bool:
    """Whether attempts give so many different puzzles before a run would give up."""
    # A long trial of a small grid fills the lanes; a short one takes no more than it needs.
    step = _LANES if variant.size < 9 and most_attempts >= _LANES else wanted
    keys_of = puzzle_ids if resolve_distinct(None, variant) == "exact" else kernel.fingerprints
    found: set[str] = set()
    for made in _attempts(variant, recipe, step, most_attempts):
        found.update(keys_of(made.puzzles.select(made.met_aim)))
        if len(found) >= wanted:
            return True
    return False


def finds_a_grid(variant: Variant) -> bool:
    """Before a run would give up."""
    attempts = _attempts(variant, Recipe(0, BANDS[0], "none"), 1, DRY_ATTEMPTS)
    return any(made.solutions.any() for made in attempts)


def _attempts(variant: Variant, recipe: Recipe, step: int, most: int) -> Iterator[kernel.Attempts]:
    aim, work = recipe.aim(variant), 0
    for first in range(0, most, step):
        yield (made := kernel.generate(variant, recipe.ladder(variant), aim, 0, first, step))
        if (work := work + made.work.sum()) >= DRY_WORK:
            return
