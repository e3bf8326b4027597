"""What a page adds to rules that draw nothing: advice on bans, and what a missing mark says."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from pipeline.drawing.words import phrase
from pipeline.sudoku import bans
from pipeline.sudoku.marks import Black, Mark, V, White, X
from pipeline.sudoku.variant import Variant

_Kinds = tuple[type[Mark], ...]


class BanWords(NamedTuple):
    """As a `MarkDrawing` has them."""

    tips: tuple[str, ...]
    objection: str


BAN_WORDS = {
    bans.KNIGHT: BanWords(
        (phrase("After you place a $noun, rule it out of the cells that a knight could jump to."),),
        phrase("But that $noun is already a knight's move away."),
    ),
    bans.KING: BanWords(
        (phrase("After you place a $noun, rule it out of the cells at its four corners."),),
        phrase("But that $noun is already in a cell that touches it."),
    ),
    bans.CONSECUTIVE: BanWords(
        (
            phrase(
                "A cell that must be 2 or 3 keeps both out of the cells that share a side with it."
            ),
        ),
        phrase("But that would differ by 1 from a number beside it."),
    ),
}

_FAMILIES: tuple[_Kinds, ...] = ((White, Black), (X, V))
_ALL_SHOWN: dict[_Kinds, str] = {
    (White, Black): phrase("All possible dots are shown: neighbours without one fit neither kind."),
    (White,): phrase(
        "All possible white dots are shown: neighbours without one never differ by 1."
    ),
    (Black,): phrase(
        "All possible black dots are shown: without one, no neighbour is double the other."
    ),
    (X, V): phrase(
        "Every possible X and V is shown: neighbours without one add up to neither 10 nor 5."
    ),
    (V,): phrase("Every possible V is shown: neighbours without one never add up to 5."),
}
_SOME_SHOWN: dict[_Kinds, str] = {
    (White, Black): phrase("Not all dots are shown, so the lack of one says nothing."),
    (Black,): phrase("Not all black dots are shown, so the lack of one says nothing."),
    (X, V): phrase("Not every X or V is shown, so the lack of one says nothing."),
    (V,): phrase("Not every V is shown, so the lack of one says nothing."),
}
_EITHER_DOT = phrase("A 1 and a 2 may have either dot.")
_WHITE_DOT = phrase("A 1 and a 2 always have a white dot.")


def how_many_are_shown(
    variant: Variant, kind: type[Mark], kinds: Collection[type[Mark]]
) -> Iterator[str]:
    """What follows the rule of this kind, if it is the last of its family among these kinds."""
    complete = {kind for ban in variant.bans for kind in ban.lifted_by}
    for family in _FAMILIES:
        there = [each for each in family if each in kinds]
        if there[-1:] != [kind]:
            continue
        every = tuple(each for each in there if each in complete)
        some = tuple(each for each in there if each not in complete)
        yield from filter(None, (_ALL_SHOWN.get(every), _SOME_SHOWN.get(some)))
        if every == (White, Black):
            yield _WHITE_DOT if bans.NO_WHITE_DOT in variant.bans else _EITHER_DOT
