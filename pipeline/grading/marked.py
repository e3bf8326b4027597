"""The techniques of bans and of marks other than cages, and the sentences for their steps."""

from pipeline.grading.techniques import FORCING_CHAINS, QUICK, Cost, Reason, Teaching, Technique
from pipeline.grading.wording import Wording
from pipeline.kernel.moves import Move
from pipeline.sudoku.marks import MARKS, Mark
from pipeline.sudoku.marks.ban import Ban
from pipeline.sudoku.marks.mark import FirstTechnique
from pipeline.sudoku.phrases import phrase
from pipeline.sudoku.rules import RULES, blanks_for
from pipeline.sudoku.variant import Variant

_WORKING_OUT = Cost(0, 0.37)
_FURTHER_RULES = Teaching(
    phrase("Using the extra rules"),
    phrase(
        "Check each candidate against the puzzle's extra rules. One that would leave no way to "
        "keep them can be removed."
    ),
)


def _candidates_so_far(words: Wording, move: Move) -> str:
    """The candidates of a move's cells, such as `So far r1c1 is 1 to 4 or 6; r1c2 is 5.`"""
    everything = (1 << words.variant.size) - 1
    held = [
        f"{words.cells([cell])} is {words.ranges(options)}"
        for cell, options in zip(move.cells, move.options, strict=True)
        if options != everything
    ]
    return f" So far {'; '.join(held)}." if held and move.cells[1:] else ""


def _mark_technique(kind: type[Mark], first: FirstTechnique) -> Technique:
    """The technique that applies one mark's own rule to the candidates of its cells."""

    def reason(words: Wording, move: Move) -> str:
        rule = kind.stated(mark=words.mark(*move.marks), **blanks_for(words.labels))
        return rule + _candidates_so_far(words, move)

    statement = kind.stated(
        mark=kind.with_article(),
        whisper="half the size",
        lowest="the lowest symbol",
        highest="the highest",
    )
    return _first_technique(first, "glance", reason, statement, kind.code)


def _ban_technique(ban: Ban) -> Technique:
    """The technique that removes what a ban forbids near one cell."""

    def reason(words: Wording, move: Move) -> str:
        return f"Cell {words.cells(move.cells)} is {words.ranges(move.symbols)}. {ban.statement}"

    return _first_technique(ban.technique, "ban", reason, ban.statement, ban.code)


def _first_technique(
    first: FirstTechnique, finder: str, reason: Reason, statement: str, code: int
) -> Technique:
    cost = _WORKING_OUT if first.needs_working_out else QUICK
    return Technique(
        first.name, first.rating, finder, reason, statement, _FURTHER_RULES, code, cost=cost
    )


def _first_techniques() -> list[Technique]:
    """The first technique of every kind of mark and every ban, in the order of the ladder."""
    techniques = {
        (first.rating, first.order, kind.code): _mark_technique(kind, first)
        for kind in MARKS.values()
        if (first := kind.technique)
    }
    techniques |= {
        (ban.technique.rating, ban.technique.order, ban.code): _ban_technique(ban)
        for rule in RULES.values()
        if (ban := rule.ban)
    }
    return [techniques[place] for place in sorted(techniques)]


def _joined(words: Wording, move: Move) -> str:
    left = "one symbol" if len(move.helper_cells) == 2 else "two symbols"
    return (
        f"With {words.symbols(move.symbols)} there, the marks would leave only {left} for "
        f"{words.cells(sorted(move.helper_cells))}, which must differ."
    )


def _pointing(words: Wording, move: Move) -> str:
    return (
        f"There is no way to fill {words.mark(*move.marks)} without {words.symbols(move.symbols)} "
        f"among {words.cells(move.helper_cells)}, in {words.units(*move.units)}."
        f"{_candidates_so_far(words, move)}"
    )


def _permutations(words: Wording, move: Move) -> str:
    return (
        f"Every way to fill {words.mark(*move.marks)} that uses such a candidate breaks it or "
        f"repeats a symbol in a unit.{_candidates_so_far(words, move)}"
    )


def _cornering(words: Wording, move: Move) -> str:
    return (
        f"In {words.units(*move.units)}, {words.symbols(move.symbols)} goes in "
        f"{words.cells(move.cells, 'or')}, and by the rules each of those would remove the same."
    )


_FIRST_TECHNIQUES = _first_techniques()

# fmt: off
_JOINED = Technique("joined-marks", 1.5, "joined-marks", _joined,
                    "A candidate goes if the marks on its cell would leave one symbol for two "
                    "cells of a unit, or two for three.",
                    _FURTHER_RULES)
_POINTING = Technique("mark-pointing", 1.6, "mark-pointing", _pointing,
                      "A symbol that a mark needs within one unit leaves the rest of that unit.",
                      _FURTHER_RULES)
_PERMUTATIONS = Technique("mark-permutations", 2.0, "mark-permutations", _permutations,
                          "A candidate goes if no whole way to fill up to five open cells of a "
                          "mark, or no combination for a sandwich, uses it.",
                          _FURTHER_RULES)
_CORNERING = Technique("cornering", 2.2, "cornering", _cornering,
                       "A candidate goes if each of up to four places for a symbol in a unit would "
                       "remove it, by a mark or a rule between two cells.",
                       _FURTHER_RULES)
MARK_CHAIN = Technique("mark-chain", 7.0, "mark-chains", Wording.argument,
                       "Short dynamic chains, in which some link is a mark or a rule for all "
                       "cells.",
                       FORCING_CHAINS, more=0.9)
# fmt: on

OWN = (*_FIRST_TECHNIQUES, _JOINED, _POINTING, _PERMUTATIONS, _CORNERING, MARK_CHAIN)


def own_techniques(variant: Variant) -> list[Technique]:
    """The techniques that the variant's marks and bans add, except for cages' and chains."""
    size, kinds = variant.size, variant.mark_kinds
    codes = {kind.code for kind in kinds} | {ban.code for ban in variant.bans}
    used = {kind.meaning(size).primitive for kind in kinds}
    used_by_long = {kind.meaning(size).primitive for kind in kinds if kind.lengths(size)[-1] > 2}
    further = {
        _JOINED: used & {"chain"},
        _POINTING: used & {"chain", "sum", "balance", "run"},
        _PERMUTATIONS: used_by_long - {"cage", "mirror"},
        _CORNERING: used & {"chain", "mirror"} or variant.bans,
    }
    return [t for t in _FIRST_TECHNIQUES if t.size in codes] + [t for t in further if further[t]]
