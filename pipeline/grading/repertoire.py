"""The ladders on which steps are looked for, and the names that players give their techniques."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from pipeline.errors import RequestError, one_of, suggestion
from pipeline.grading.ladders import ladder_of, techniques_of
from pipeline.grading.modern import modern_ladder, modern_techniques
from pipeline.grading.modern.techniques import NEED_UNIQUENESS
from pipeline.grading.techniques import Technique
from pipeline.kernel import Ladder
from pipeline.sudoku.variant import Variant

EXPLAINER_LADDER, MODERN_LADDER = LADDERS = "explainer", "modern"

# Spellings, once a name is down to its lower-case letters and digits.
_RESPELLINGS = (
    (r"colou?r(s|ing)?", "colouring"),
    (r"^2", "two"),
    (r"quadruples?", "quad"),
    (r"triplets?", "triple"),
    (r"^(finned)?sashimi", "finned"),
    (r"s$", ""),
)
_ALSO_CALLED = {
    "full house": ("last-cell",),
    "hidden single": ("hidden-single-box", "hidden-single-line"),
    "locked candidates": ("pointing", "claiming"),
    **dict.fromkeys(("pointing pair", "pointing triple"), ("pointing",)),
    "box/line reduction": ("claiming",),
    "kite": ("two-string-kite",),
    "turbot fish": ("skyscraper", "two-string-kite", "empty-rectangle"),
    "Y-wing": ("xy-wing",),
    "UR": ("unique-rectangle",),
    "hidden unique rectangle": ("hidden-rectangle",),
    **dict.fromkeys(("BUG+1", "bivalue universal grave"), ("bug",)),
    **dict.fromkeys(("colouring", "singles chain"), ("simple-colouring",)),
    **dict.fromkeys(("ALS", "almost locked set", "almost locked set XZ"), ("als-xz",)),
    **dict.fromkeys(("AIC", "nice loop"), ("mixed-cycle", "mixed-chain")),
    "forcing chain": ("cell-forcing-chains", "region-forcing-chains"),
    "rule of 45": ("innies-and-outies", "wide-innies-and-outies"),
}


class Repertoire(NamedTuple):
    name: str
    ladder: Ladder
    techniques: dict[str, Technique]
    """By name, easiest first."""


def repertoire_of(variant: Variant, ladder: str = EXPLAINER_LADDER) -> Repertoire:
    return _repertoire(variant, one_of("ladder", ladder, LADDERS))


@lru_cache(maxsize=64)
def _repertoire(variant: Variant, name: str) -> Repertoire:
    if name == MODERN_LADDER:
        ladder, techniques = modern_ladder(variant), modern_techniques(variant)
    else:
        ladder, techniques = ladder_of(variant, nested=True), techniques_of(variant)
    return Repertoire(name, ladder, {technique.name: technique for technique in techniques})


def techniques_called(typed: str, variant: Variant, ladder: str) -> tuple[Repertoire, list[str]]:
    """Those that a name such as `X-Wing` stands for: on this ladder, or else on the other."""
    known: list[str] = []
    for each in (ladder, *LADDERS):
        repertoire = repertoire_of(variant, each)
        if names := _called(typed, repertoire.techniques):
            return repertoire, names
        known += repertoire.techniques
    if _called(typed, NEED_UNIQUENESS):
        raise RequestError(
            f"{typed} is not sound in {variant.name}, where exchanging two symbols can break a "
            "rule. Choose another technique."
        )
    way_out = suggestion(typed, known) or f" Choose from {', '.join(dict.fromkeys(known))}."
    raise RequestError(f"{variant.name} has no technique {typed[:60]!r}.{way_out}")


def _called(typed: str, names: Collection[str]) -> list[str]:
    bare = _bare(typed)
    meant = next((meant for also, meant in _ALSO_CALLED.items() if _bare(also) == bare), ())
    return [name for name in names if name in meant or _bare(name) == bare]


def _bare(name: str) -> str:
    bare = re.sub(r"[\W_]", "", name.lower())
    for spelling, usual in _RESPELLINGS:
        bare = re.sub(spelling, usual, bare)
    return bare
