"""Which techniques grade a variant's puzzles, and in what order."""

from functools import cache, lru_cache

from pipeline import kernel
from pipeline.grading.bands import BAND_FLOORS
from pipeline.grading.killer import CAGE_CHAIN, CAGES
from pipeline.grading.marked import MARK_CHAIN, own_techniques
from pipeline.grading.techniques import EXPLAINER, GLANCING, Technique
from pipeline.kernel import Grades, Ladder
from pipeline.kernel.rating import NO_CEILING
from pipeline.sudoku.marks import Cage
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_NESTED_CHAINS = 9.5  # Where Explainer's scale goes on, beyond our last technique.

# With further rules, players pencil in candidates from the start, so singles come early. Nothing
# supposes that the solution is unique: an exchange of two symbols may break a mark.
_CLASSIC = {technique.name: technique for technique in EXPLAINER}
_EARLIER = {
    "naked-single": _CLASSIC["naked-single"]._replace(lowest=1.1, cost=GLANCING),
    "hidden-single-line": _CLASSIC["hidden-single-line"]._replace(lowest=1.3),
}
_SHARED = [t for t in (_CLASSIC | _EARLIER).values() if t.finder not in ("unique-loop", "bug")]
# Cages have enough of their own between singles and pointing.
_BESIDE_CAGES = [*(t for t in _SHARED if not t.finder.startswith("direct-")), *CAGES]


@lru_cache(maxsize=64)
def techniques_of(variant: Variant) -> tuple[Technique, ...]:
    """In the order in which the rater tries them."""
    if not variant.words:
        return EXPLAINER
    shared, own = _BESIDE_CAGES if Cage in variant.mark_kinds else _SHARED, own_techniques(variant)
    techniques = [*shared, *own, MARK_CHAIN if own else CAGE_CHAIN]
    return tuple(sorted(techniques, key=lambda technique: technique.lowest))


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
