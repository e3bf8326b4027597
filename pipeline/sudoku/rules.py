"""The words that add rules to a variant's units, and the marks and bans that each brings."""

from collections.abc import Iterable
from typing import NamedTuple

from pipeline.sudoku import bans, marks
from pipeline.sudoku.bans import Ban
from pipeline.sudoku.board import MAX_SIZE
from pipeline.sudoku.marks import Mark


class Rule(NamedTuple):
    summary: str
    marks: tuple[type[Mark], ...] = ()
    ban: Ban | None = None
    largest_size: int = MAX_SIZE


_DOTS, _XV = (marks.White, marks.Black), (marks.X, marks.V)

RULES = {
    "killer": Rule("Cages of different symbols, each with its sum", (marks.Cage,), None, 16),
    "antiknight": Rule("Cells a knight's move apart differ", ban=bans.KNIGHT),
    "antiking": Rule("Cells that touch at a corner differ", ban=bans.KING),
    "nonconsecutive": Rule("Neighbours do not differ by 1", ban=bans.CONSECUTIVE),
    "kropki": Rule(
        "Dots on all neighbours that differ by 1, or of which one is double", _DOTS, bans.NO_DOT
    ),
    "consecutive": Rule("Dots on all that differ by 1", (marks.White,), bans.NO_WHITE_DOT),
    "xv": Rule("X on all neighbours that sum to 10, and V on all that sum to 5", _XV, bans.NO_XV),
    "somedots": Rule("Only some of kropki's dots", _DOTS),
    "somexv": Rule("Only some X and V", _XV),
    "greater": Rule("Signs that point at the smaller neighbour", (marks.Less,)),
    "evenodd": Rule("Cells marked as even or odd", (marks.Even, marks.Odd)),
    "thermo": Rule("Values rise from a thermometer's bulb", (marks.Thermo,)),
    "arrow": Rule("A circle is the sum of its arrow", (marks.Arrow,)),
    "whispers": Rule("Neighbours on a line differ by half the size or more", (marks.Whisper,)),
    "renban": Rule("A line holds a run of numbers, in any order", (marks.Renban,)),
    "palindrome": Rule("A line reads the same from both ends", (marks.Palindrome,)),
    "sandwich": Rule("Sums of what lies between the lowest and highest symbol", (marks.Sandwich,)),
    "littlekiller": Rule("Sums of diagonals", (marks.LittleKiller,)),
}


def words_for(marks: Iterable[Mark], words: Iterable[str] = ()) -> tuple[str, ...]:
    """These words and those that the marks need besides, in the order of a variant's name.

    Marks alone never say that all are shown: dots give `somedots`, not `kropki`.
    """
    words = set(words)
    lacking = {type(mark) for mark in marks}.difference(*(RULES[word].marks for word in words))
    needed = (w for w, rule in RULES.items() if not rule.ban and lacking.intersection(rule.marks))
    return tuple(sorted(words.union(needed)))
