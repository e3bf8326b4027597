"""f-puzzles' key for each kind of mark, and for each rule that holds for all cells."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pipeline.errors import RequestError
from pipeline.formats.links import shapes
from pipeline.sudoku import bans, marks
from pipeline.sudoku.board import Board
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.rules import RULES, words_for
from pipeline.sudoku.variant import Variant


class Key(NamedTuple):
    name: str
    shape: shapes.Shape
    value: Callable[[int], int | str] | None = None
    """The one `value` that it has at each size, where a mark has none of its own."""
    shows_value: bool = True
    """False where a player would print it on the mark."""
    redrawn_as: str | None = None
    """f-puzzles knows the key only through a user script, which calls it this and adds a `line`."""


KEYS: dict[type[Mark], Key] = {
    marks.Cage: Key("killercage", shapes.Shape()),
    marks.White: Key("difference", shapes.Shape(), lambda _: 1, shows_value=False),
    marks.Black: Key("ratio", shapes.Shape(), lambda _: 2, shows_value=False),
    marks.X: Key("xv", shapes.Shape(), lambda _: "X"),
    marks.V: Key("xv", shapes.Shape(), lambda _: "V"),
    marks.Even: Key("even", shapes.OneCell()),
    marks.Odd: Key("odd", shapes.OneCell()),
    marks.Thermo: Key("thermometer", shapes.Chains()),
    marks.Arrow: Key("arrow", shapes.FromCircle()),
    marks.Whisper: Key(
        "whispers", shapes.Chains(), marks.Whisper.least_difference, redrawn_as="German Whispers"
    ),
    marks.Renban: Key("renban", shapes.Runs(), redrawn_as="Renban"),
    marks.Palindrome: Key("palindrome", shapes.Lines()),
    marks.Sandwich: Key("sandwichsum", shapes.BesideLine()),
    marks.LittleKiller: Key("littlekillersum", shapes.BesideDiagonal()),
}
MARK_KEYS = frozenset(key.name for key in KEYS.values())

# A switch is a key that is true, or else a word in the list `negative`.
SWITCH_KEYS = ("antiknight", "antiking", "nonconsecutive")
NEGATIVES = ("ratio", "xv")
_SWITCHES = {
    bans.KNIGHT: {"antiknight"},
    bans.KING: {"antiking"},
    bans.NO_DOT: {"nonconsecutive", "ratio"},
    bans.CONSECUTIVE: {"nonconsecutive"},
    bans.NO_WHITE_DOT: {"nonconsecutive"},
    bans.NO_XV: {"xv"},
}
DIAGONAL_KEYS = ("diagonal-", "diagonal+")  # In the catalogue's order.
WORDS_KEY = "_rules"
"""Our own, for words that the other keys leave open, such as that of a mark that is not used."""


def marks_in(name: str, item: shapes.Item, board: Board) -> list[Mark]:
    """The marks of one item under a key. Raises RequestError with a phrase for what it refuses."""
    item = {field: value for field, value in item.items() if shapes.is_set(value)}
    kinds = [kind for kind, key in KEYS.items() if key.name == name]
    shape, value = KEYS[kinds[0]].shape, str(item.get("value", "")).strip()
    if others := item.keys() - {"value", *shape.fields}:
        raise RequestError(f"`{name}` with {min(others)[:20]!r}")
    for kind in kinds:
        fixed = KEYS[kind].value
        if value.isdecimal() and kind.has_value is not False:
            return [kind(cells, shapes.whole_number(value)) for cells in shape.read(item, board)]
        is_tacit = not (value or kind.has_value or kinds[1:])
        if is_tacit or (fixed and value.upper() == str(fixed(board.size))):
            return list(map(kind, shape.read(item, board)))
    raise RequestError(f"`{name}` with " + (f"the value {value[:20]!r}" if value else "no value"))


def switches_of(words: Iterable[str]) -> set[str]:
    return {switch for word in words if (ban := RULES[word].ban) for switch in _SWITCHES[ban]}


def words_of(switches: set[str], shown: Iterable[Mark]) -> tuple[str, ...]:
    """The fewest words that mean just what these do. Raises RequestError with a phrase."""
    shown = list(shown)
    kinds = set(map(type, shown))
    words = switches & {"antiknight", "antiking", "xv"}
    if "ratio" in switches:
        if "nonconsecutive" not in switches:
            raise RequestError("a negative constraint for black dots without one for white dots")
        words.add("kropki")
    elif "nonconsecutive" in switches:
        if marks.Black in kinds:
            raise RequestError("a negative constraint for white dots without one for black dots")
        words.add("consecutive" if marks.White in kinds else "nonconsecutive")
    return words_for(shown, words)


def has_keys(variant: Variant) -> bool:
    """Whether f-puzzles can state every rule. There any dot lifts `nonconsecutive`; here not."""
    is_strict = not {bans.CONSECUTIVE, bans.NO_WHITE_DOT}.isdisjoint(variant.bans)
    kinds = set(variant.mark_kinds)
    return kinds <= KEYS.keys() and not (is_strict and marks.Black in kinds)
