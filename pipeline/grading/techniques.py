"""Explainer's techniques: each one's rating, how the kernel finds it, and its words."""

from collections.abc import Callable
from typing import NamedTuple

from pipeline.grading.wording import Wording
from pipeline.kernel.moves import Move


class Cost(NamedTuple):
    """What a wave of steps adds to `effort`. benchmarks/effort.py fits these to players' times."""

    look: float
    """For each move and open cell, shared among the hidden singles on view."""
    turn: float
    """For each open cell, all of which a player looks through before turning to the technique."""


FREE = Cost(0, 0)
GLANCING = Cost(0, 0.1)
LOOKING = Cost(1.65, 0)
LOOKING_ALONG_LINES = Cost(LOOKING.look, 0.37)
THINKING = Cost(0, 2.24)


class Technique(NamedTuple):
    name: str
    lowest: float
    """Its rating, before anything is added for a pattern's size or length."""
    finder: str
    """One of those in pipeline/kernel/src/rate/finders.hpp."""
    reason: Callable[[Wording, Move], str]
    """Why one step of it holds."""
    statement: str
    size: int = 0
    """Of the pattern, for a finder that has several; or the code of a kind of mark or a ban."""
    more: float = 0
    """The most that can be added to its rating."""
    cost: Cost = THINKING

    @property
    def highest(self) -> float:
        return round(self.lowest + self.more, 1)


_LENGTH = 2.0  # The most that the length of a chain adds.
_COUNTS = {2: "two", 3: "three", 4: "four"}


def _naked(name: str, rating: float, size: int) -> Technique:
    statement = (
        f"{_COUNTS[size].title()} cells of a unit with only {_COUNTS[size]} candidates between "
        "them take those from its other cells."
    )
    return Technique(name, rating, "naked-set", Wording.naked_set, statement, size)


def _hidden(name: str, rating: float, size: int) -> Technique:
    statement = (
        f"{_COUNTS[size].title()} symbols with only {_COUNTS[size]} places in a unit "
        "leave those cells to no other symbol."
    )
    return Technique(name, rating, "hidden-set", Wording.hidden_set, statement, size)


def _fish(name: str, rating: float, size: int) -> Technique:
    statement = (
        f"A symbol whose places in {_COUNTS[size]} rows lie in {_COUNTS[size]} columns leaves the "
        "rest of those columns, or the other way round."
    )
    return Technique(name, rating, "fish", Wording.fish, statement, size)


# fmt: off
EXPLAINER = (
    Technique("last-cell", 1.0, "last-cell", Wording.last_cell,
              "A unit with one open cell takes its missing symbol there.", cost=FREE),
    Technique("hidden-single-box", 1.2, "box-single", Wording.hidden_single,
              "A symbol with one place left in a box goes there.", cost=LOOKING),
    Technique("hidden-single-line", 1.5, "line-single", Wording.hidden_single,
              "A symbol with one place left in a line goes there.", cost=LOOKING_ALONG_LINES),
    Technique("direct-pointing", 1.7, "direct-pointing", Wording.lock,
              "Pointing leaves its symbol one place in another box."),
    Technique("direct-claiming", 1.9, "direct-claiming", Wording.lock,
              "Claiming leaves its symbol one place in a parallel line."),
    Technique("direct-hidden-pair", 2.0, "direct-hidden-set", Wording.hidden_set,
              "A hidden pair leaves a symbol one place in its unit.", size=2),
    Technique("naked-single", 2.3, "naked-single", Wording.naked_single,
              "A cell with one candidate left takes it."),
    Technique("direct-hidden-triple", 2.5, "direct-hidden-set", Wording.hidden_set,
              "A hidden triple leaves a symbol one place in its unit.", size=3),
    Technique("pointing", 2.6, "pointing", Wording.lock,
              "A symbol whose places in a box all lie in one other unit leaves the rest of it."),
    Technique("claiming", 2.8, "claiming", Wording.lock,
              "A symbol whose places in a line all lie in one other unit leaves the rest of it."),
    _naked("naked-pair", 3.0, 2),
    _fish("x-wing", 3.2, 2),
    _hidden("hidden-pair", 3.4, 2),
    _naked("naked-triple", 3.6, 3),
    _fish("swordfish", 3.8, 3),
    _hidden("hidden-triple", 4.0, 3),
    Technique("xy-wing", 4.2, "wing", Wording.wing,
              "A cell xy sees cells xz and yz, so z leaves every cell that sees both of those.",
              size=2),
    Technique("xyz-wing", 4.4, "wing", Wording.wing,
              "A cell xyz sees cells xz and yz, so z leaves every cell that sees all three.",
              size=3),
    Technique("unique-rectangle", 4.5, "unique-loop", Wording.unique_loop,
              "Four cells that meet every unit in pairs cannot all be down to the same two "
              "symbols, which could then be exchanged.", more=0.3),
    Technique("unique-loop", 4.6, "unique-loop", Wording.unique_loop,
              "A unique rectangle's argument, on six or more cells.", more=0.7),
    _naked("naked-quad", 5.0, 4),
    _fish("jellyfish", 5.2, 4),
    _hidden("hidden-quad", 5.4, 4),
    Technique("bug", 5.6, "bug", Wording.bug,
              "A unique puzzle cannot come down to two candidates in every cell and two places "
              "for every symbol (a bivalue universal grave), so one of the further candidates "
              "holds.", more=0.6),
    Technique("aligned-pair-exclusion", 6.2, "aligned-exclusion", Wording.aligned_exclusion,
              "A candidate goes if each way to fill a second cell with it would empty a cell that "
              "sees both.", size=2),
    Technique("x-cycle", 6.5, "chain", Wording.cycle,
              "In a closed chain on one symbol every other candidate holds, so the symbol leaves "
              "the cells that see both halves.", more=_LENGTH),
    Technique("y-cycle", 6.5, "chain", Wording.cycle,
              "An X-cycle's argument, through cells with two candidates.", more=_LENGTH),
    Technique("x-chain", 6.6, "chain", Wording.chain,
              "An assumption leads, along the places of one symbol, to its own opposite.",
              more=_LENGTH),
    Technique("mixed-cycle", 7.0, "chain", Wording.cycle,
              "An X-cycle's argument, through both cells and units.", more=_LENGTH),
    Technique("mixed-chain", 7.0, "chain", Wording.chain,
              "An assumption leads, through both cells and units, to its own opposite.",
              more=_LENGTH),
    Technique("aligned-triple-exclusion", 7.5, "aligned-exclusion", Wording.aligned_exclusion,
              "An aligned pair's argument, on three cells.", size=3),
    Technique("nishio", 7.5, "nishio", Wording.argument,
              "All that an assumption does to the places of one symbol ends in a contradiction.",
              more=_LENGTH),
    Technique("cell-forcing-chains", 8.0, "forcing-chains", Wording.argument,
              "Each candidate of a cell leads by a chain to the same conclusion.", more=_LENGTH),
    Technique("region-forcing-chains", 8.0, "forcing-chains", Wording.argument,
              "Each place of a symbol in a unit leads by a chain to the same conclusion.",
              more=_LENGTH),
    Technique("dynamic-chains", 8.5, "dynamic-chains", Wording.argument,
              "Chains that build on their own earlier links end in a contradiction, or in the "
              "same conclusion in every case.", more=_LENGTH),
    Technique("dynamic-chains-plus", 9.0, "dynamic-chains-plus", Wording.argument,
              "Dynamic chains whose links may also be pointing, claiming, pairs and X-wings.",
              more=_LENGTH),
)

NESTED = (
    Technique("nested-chains", 9.5, "nested-chains", Wording.argument,
              "Dynamic chains plus whose links may also be single chains and cycles.",
              size=2, more=_LENGTH),
    Technique("nested-forcing-chains", 10.0, "nested-chains", Wording.argument,
              "Nested chains whose links may also be cell and region forcing chains.",
              size=3, more=_LENGTH),
    Technique("nested-dynamic-chains", 10.5, "nested-chains", Wording.argument,
              "Dynamic chains plus whose links may also be dynamic chains.",
              size=4, more=_LENGTH),
    Technique("doubly-nested-chains", 11.0, "nested-chains", Wording.argument,
              "Nested dynamic chains whose links may also be nested chains.",
              size=5, more=_LENGTH),
)
# fmt: on
