"""Which techniques grade a variant's puzzles, and in what order."""

from functools import cache

from pipeline import kernel
from pipeline.grading.bands import BAND_FLOORS
from pipeline.grading.killer import KILLER
from pipeline.grading.techniques import EXPLAINER, Technique
from pipeline.kernel import Grades, Ladder
from pipeline.kernel.rating import NO_CEILING
from pipeline.sudoku.marks import Cage
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_NESTED_CHAINS = 9.5  # Where Explainer's scale goes on, beyond our last technique.


def techniques_of(variant: Variant) -> tuple[Technique, ...]:
    """In the order in which the rater tries them."""
    return KILLER if Cage in variant.mark_kinds else EXPLAINER


def techniques_by_name(variant: Variant) -> dict[str, Technique]:
    return {technique.name: technique for technique in techniques_of(variant)}


def ladder_of(variant: Variant) -> Ladder:
    return _ladder(techniques_of(variant))


@cache
def _ladder(techniques: tuple[Technique, ...]) -> Ladder:
    return Ladder(techniques, _NESTED_CHAINS, BAND_FLOORS)


def rate(puzzles: Puzzles, ceiling: float = NO_CEILING) -> Grades:
    """The kernel's grades, on the variant's own ladder."""
    return kernel.rate(puzzles, ladder_of(puzzles.variant), ceiling)
