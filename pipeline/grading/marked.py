"""The techniques of marks other than cages, and of bans, with their words."""

from pipeline.grading.techniques import FORCING_CHAINS, GLANCING, Cost, Teaching, Technique
from pipeline.grading.wording import Wording
from pipeline.kernel.moves import Move
from pipeline.sudoku import bans, marks
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.marks.ban import Ban
from pipeline.sudoku.phrases import filled, phrase
from pipeline.sudoku.rules import blanks_for
from pipeline.sudoku.variant import Variant

_WORKING_OUT = Cost(0, 0.37)
_FURTHER_RULES = Teaching(
    phrase("Using the extra rules"),
    phrase(
        "Check each candidate against the puzzle's extra rules. One that would leave no way to "
        "keep them can be removed."
    ),
)


def _state(words: Wording, move: Move) -> str:
    """Such as `So far r1c1 is 1 to 4 or 6; r1c2 is 5.`"""
    everything = (1 << words.variant.size) - 1
    held = [
        f"{words.cells([cell])} is {words.ranges(options)}"
        for cell, options in zip(move.cells, move.options, strict=True)
        if options != everything
    ]
    return f" So far {'; '.join(held)}." if held and move.cells[1:] else ""


def _glance(kind: type[Mark], name: str, rating: float, cost: Cost = GLANCING) -> Technique:
    """The technique that applies one mark's own rule to the candidates of its cells."""

    def stated(**blanks: object) -> str:
        sentence = filled(kind.statement, blanks)
        return sentence[0].upper() + sentence[1:]

    def reason(words: Wording, move: Move) -> str:
        rule = stated(mark=words.mark(*move.marks), **blanks_for(words.labels))
        return rule + _state(words, move)

    article = "an" if kind.noun[0] in "aeoX" else "a"
    statement = stated(
        mark=f"{article} {kind.noun}",
        whisper="half the size",
        lowest="the lowest symbol",
        highest="the highest",
    )
    return Technique(
        name, rating, "glance", reason, statement, _FURTHER_RULES, kind.code, cost=cost
    )


def _ban(ban: Ban, name: str, rating: float) -> Technique:
    def reason(words: Wording, move: Move) -> str:
        return f"Cell {words.cells(move.cells)} is {words.ranges(move.symbols)}. {ban.statement}"

    return Technique(
        name, rating, "ban", reason, ban.statement, _FURTHER_RULES, ban.code, cost=GLANCING
    )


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
        f"{_state(words, move)}"
    )


def _permutations(words: Wording, move: Move) -> str:
    return (
        f"Every way to fill {words.mark(*move.marks)} that uses such a candidate breaks it or "
        f"repeats a symbol in a unit.{_state(words, move)}"
    )


def _cornering(words: Wording, move: Move) -> str:
    return (
        f"In {words.units(*move.units)}, {words.symbols(move.symbols)} goes in "
        f"{words.cells(move.cells, 'or')}, and by the rules each of those would remove the same."
    )


# fmt: off
_FIRST_LOOKS = (
    _glance(marks.Even, "even-cell", 1.1),
    _glance(marks.Odd, "odd-cell", 1.1),
    _ban(bans.KNIGHT, "knight-move", 1.1),
    _ban(bans.KING, "king-move", 1.1),
    _ban(bans.CONSECUTIVE, "nonconsecutive", 1.2),
    _glance(marks.White, "white-dot", 1.2),
    _glance(marks.Black, "black-dot", 1.2),
    _glance(marks.X, "x-sum", 1.2),
    _glance(marks.V, "v-sum", 1.2),
    _glance(marks.Less, "less-than", 1.2),
    _glance(marks.Thermo, "thermometer", 1.2),
    _glance(marks.Palindrome, "palindrome", 1.2),
    _ban(bans.NO_WHITE_DOT, "no-white-dot", 1.3),
    _ban(bans.NO_DOT, "no-dot", 1.3),
    _ban(bans.NO_XV, "no-xv", 1.3),
    _glance(marks.Whisper, "whisper", 1.3),
    _glance(marks.Renban, "renban", 1.3, _WORKING_OUT),
    _glance(marks.Arrow, "arrow-sum", 1.4, _WORKING_OUT),
    _glance(marks.LittleKiller, "diagonal-sum", 1.4, _WORKING_OUT),
    _glance(marks.Sandwich, "sandwich", 1.4, _WORKING_OUT),
)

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

OWN = (*_FIRST_LOOKS, _JOINED, _POINTING, _PERMUTATIONS, _CORNERING, MARK_CHAIN)


def own_techniques(variant: Variant) -> list[Technique]:
    """Those that its rules give, short of chains."""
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
    return [t for t in _FIRST_LOOKS if t.size in codes] + [t for t in further if further[t]]
