"""Applies a record's other fields to its puzzle.

A field that may state a rule is never ignored: either the rule is followed, or the puzzle is
refused by the field's name. If only a field's value looks like a rule, a note names the field.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat

from pipeline.errors import RequestError
from pipeline.formats.finds import Draft, Find, Unreadable
from pipeline.formats.places import addresses_in, cells_at
from pipeline.formats.plain.cells import cells_alone
from pipeline.formats.records.literals import Loose, parse_literals
from pipeline.formats.records.names import FieldRole, plain_name, role_of, rule_named_in
from pipeline.formats.records.tree import Value, items_of, text_of, with_numbers
from pipeline.sudoku.board import BLANK, MIN_SIZE, Board, size_of
from pipeline.sudoku.names import parse_name
from pipeline.sudoku.position import Masks, mask_of
from pipeline.sudoku.spelling import BLANKS
from pipeline.sudoku.symbols import symbols_named
from pipeline.sudoku.variant import Variant
from pipeline.text.cell_names import place_named

_UNSET = {"", "null", "none", "nan", "na", "n/a", "-", "false", "no", "off", "0", "0.0", "[]", "{}"}
_YES = {"true", "yes", "y", "on", "1", "1.0"}
_AROUND_A_RULE = re.compile(r"^(?:is|has|use|with)|(?:constraints?|rules?|enabled|smove|move|s)$")
_COUNT = re.compile(r"\s*\d{1,4}(?:\.\d+)?\s*")
_PLAIN = parse_name("9x9")


def apply_field(find: Find, key: str, value: Value) -> Find:
    """The find, changed by what one field says."""
    apply = _APPLIERS.get(role_of(key))
    if not (apply and isinstance(find, Draft) and (is_set(value) or apply is _marks)):
        return find
    try:
        return apply(find, key, value)
    except RequestError as error:
        return Unreadable(find.line, str(error))


def under_rule(find: Find, key: str) -> Find:
    """The find, with the rule of a key that it stands under, such as `diagonal` or `Killer 12`."""
    if not isinstance(find, Draft) or find.rules or not find.labels:
        return find
    words = words_of(key)
    return _following(find, words) if words else find._replace(mention=rule_named_in(key))


def noting_unread(find: Find, key: str) -> Find:
    note = f"`{key[:30]}` was not read: check that it states no rule."
    return find.noting(note) if isinstance(find, Draft) and note not in (find.note or "") else find


def is_set(value: Value) -> bool:
    if isinstance(value, list | dict):
        return any(map(is_set, items_of(value)))
    return value.strip().lower() not in _UNSET if isinstance(value, str) else bool(value)


def is_yes(value: Value) -> bool:
    return value is True or (isinstance(value, str) and value.strip().lower() in _YES)


def with_notes(draft: Draft, notes: Masks) -> Draft:
    """The draft with a player's pencil marks. They are candidates if every open cell has some."""
    if not any(notes):
        return draft
    cells = zip(notes, *filter(None, (draft.labels, draft.state)), strict=False)
    is_complete = all(mask or not BLANKS.issuperset(held) for mask, *held in cells)
    return draft._replace(candidates=notes) if is_complete else draft._replace(notes=notes)


@lru_cache(maxsize=256)
def words_of(name: str) -> tuple[str, ...] | None:
    """The words that a rule's name adds to a variant's: none for `classic`, and None if unknown."""
    bare = _AROUND_A_RULE.sub("", plain_name(name))
    for spelling in ("-".join(re.findall(r"[^\W_]+", name)), bare, f"anti{bare}"):
        with suppress(RequestError):
            return () if parse_name(spelling)._replace(size=_PLAIN.size) == _PLAIN else (spelling,)
    return None


def _following(draft: Draft, words: tuple[str, ...]) -> Draft:
    return draft._replace(words=(*draft.words, *words))


def _refusing(draft: Draft, what: str) -> Draft:
    return draft.objecting(f"{what}, a rule that cannot be followed in this form.")


def _variant(draft: Draft, key: str, value: Value) -> Draft:
    if not isinstance(value, str):
        return _rules(draft, key, value)
    if not draft.rules:  # Most rows of an export say so, and `_replace` is slow.
        return Draft._make((*draft[:3], value.strip(), *draft[4:]))
    if isinstance(draft.rules, Variant) or words_of(draft.rules) == words_of(value):
        return draft
    return draft.noting(f"It is called both {draft.rules[:60]} and {value[:60]}: the first counts.")


def _symbols(draft: Draft, key: str, value: Value) -> Draft:
    is_named = isinstance(value, str) and not draft.symbols
    return draft._replace(symbols=symbols_named(text_of(value))) if is_named else draft


def _regions(draft: Draft, key: str, value: Value) -> Draft:
    """Applies a map of regions, which has a label for each cell or the cells of each region."""
    groups = list(map(addresses_in, value)) if isinstance(value, list) else []
    size = size_of(len(draft.labels))
    if size and all(groups) and len(set(chain(*groups))) == size * size:
        regions = enumerate(cells_at(groups, Board(size)))
        label_of = {cell: str(number) for number, cells in regions for cell in cells}
        return draft._replace(regions=[label_of[cell] for cell in sorted(label_of)])
    labels = re.findall(r"\w+", re.sub(r"\.0\b", "", text_of(value)))
    if set("".join(labels)) <= {"0"}:  # An array has a row for a puzzle without regions too.
        return draft
    return draft._replace(regions=labels if len(labels) == len(draft.labels) else "".join(labels))


def _marks(draft: Draft, key: str, value: Value) -> Find:
    """Applies a list of marks, or that list as JSON text.

    A field called `marks` may hold pencil marks instead, and one called `cages` a count.
    """
    name, text = plain_name(key), str(value)
    is_meant = "cells" in text or "type" in text if name == "marks" else not is_count(value)
    if draft.marks or not (text == "[]" or (is_meant and is_set(value))):
        return draft
    if isinstance(value, str):
        parsed = [each for each in parse_literals([f"{value}\n"]) if not isinstance(each, Loose)]
        if len(parsed) != 1 or isinstance(parsed[0], Unreadable):
            cause = f"The {name} field is not one whole JSON list. Correct it, and quote it."
            return Unreadable(draft.line, cause)
        value = parsed[0][0]
    if isinstance(value, dict) and all(isinstance(item, list | dict) for item in value.values()):
        # In XML the marks stand under one tag. In JSON each may have an id.
        value = items_of(*value.values()) if len(value) == 1 else items_of(value)
    return draft._replace(marks=with_numbers(value if isinstance(value, list) else [value]))


def _state(draft: Draft, key: str, value: Value) -> Find:
    """Applies a game in progress from a section of a text. In a record, `claiming` does that."""
    labels = cells_alone(text_of(value))
    return draft._replace(state=labels) if len(labels) >= MIN_SIZE**2 else draft


def _candidates(draft: Draft, key: str, value: Value) -> Find:
    """Applies candidates, which come as a list for each cell or as text with commas between."""
    cells = re.split(r"[,\n]", value.strip()) if isinstance(value, str) else items_of(value)
    if len(cells) < len(draft.labels):
        cells = [cell for row in cells if isinstance(row, list) for cell in row]
    lists = [re.sub(rf"[\s0{BLANK}]", "", text_of(cell)) for cell in cells]
    if len(lists) != len(draft.labels) or len(lists) > 81 or not "".join(lists).isdecimal():
        return draft if text_of(value).isdecimal() else noting_unread(draft, key)
    return with_notes(draft, tuple(mask_of(map(int, digits)) for digits in lists))


def _kind(draft: Draft, key: str, value: Value) -> Draft:
    for name in map(text_of, items_of(value)):
        if (words := words_of(name)) is not None:
            draft = _following(draft, words)
        elif rule_named_in(name):
            draft = _refusing(draft, f"`{key[:30]}` is {name[:60]!r}")
    return draft


def _rules(draft: Draft, key: str, value: Value) -> Draft:
    if isinstance(value, list | dict):
        return _listed_rules(draft, key, value)
    text = text_of(value)
    if (words := words_of(text)) is not None:
        return _following(draft, words)
    rule = rule_named_in(text)
    if isinstance(draft.rules, str) and " " in text and _describes(rule, draft):
        return draft
    if rule:
        return _refusing(draft, f"`{key[:30]}` speaks of {rule!r}")
    if len(text.split()) == 1:
        return draft if is_count(text) else _refusing(draft, f"`{key[:30]}` has {text[:60]!r}")
    return draft.noting("Its rules in words were not read: check that they say no more.")


def _listed_rules(draft: Draft, key: str, rules: list[Value] | dict[str, Value]) -> Draft:
    # As `export` defines a custom variant.
    if isinstance(rules, dict) and {"constraints", "symbols"} <= rules.keys():
        return draft._replace(rules=Variant.from_definition(with_numbers(rules)))
    for name, item in rules.items() if isinstance(rules, dict) else zip(repeat(None), rules):
        if not is_set(item):
            continue
        if name is None or role_of(name) in (FieldRole.KIND, FieldRole.RULES, FieldRole.VARIANT):
            draft = _rules(draft, key, item)
        else:
            draft = _rule(draft, name, item)
    return draft


def _describes(rule: str | None, draft: Draft) -> bool:
    """Whether words that speak of this rule, or of none, only spell out the stated variant."""
    name = str(draft.rules).lower()
    if not rule or words_of(name) == ():
        return not rule
    # Marks have many names, and are checked anyway. A rule for all cells shows only in the name.
    word = re.search("knight|king|diagonal|consecutive", rule)
    return not word or word[0] in name or (word[0] == "consecutive" and bool(draft.marks))


def _rule(draft: Draft, key: str, value: Value) -> Draft:
    if is_yes(value) and (words := words_of(key)) is not None:
        return _following(draft, words)
    return draft if is_count(value) else _refusing(draft, f"The puzzle has `{key[:30]}`")


def is_count(value: Value) -> bool:
    """Whether a value is a count, as of cages or clues. 1 is taken to mean yes instead."""
    return isinstance(value, str) and bool(_COUNT.fullmatch(value)) and not is_yes(value)


def _other(draft: Draft, key: str, value: Value) -> Find:
    if isinstance(value, dict):
        find: Find = draft
        for name, item in value.items():
            find = apply_field(find, name, item)
        return find
    if rule := rule_named_in(text_of(value)):
        return draft._replace(mention=rule)
    is_switch = value is True or (isinstance(value, str) and value.lower() == "true")
    if is_switch and words_of(key):
        return _rule(draft, key, value)
    has_cells = isinstance(value, list) and not all(map(_is_word, value))
    return noting_unread(draft, key) if is_switch or has_cells else draft


def _is_word(value: Value) -> bool:
    return isinstance(value, str) and not (re.fullmatch(r"[\W\d]+", value) or place_named(value))


_APPLIERS: dict[FieldRole, Callable[[Draft, str, Value], Find]] = {
    FieldRole.VARIANT: _variant,
    FieldRole.STATE: _state,
    FieldRole.SYMBOLS: _symbols,
    FieldRole.REGIONS: _regions,
    FieldRole.MARKS: _marks,
    FieldRole.CANDIDATES: _candidates,
    FieldRole.KIND: _kind,
    FieldRole.RULES: _rules,
    FieldRole.RULE: _rule,
    FieldRole.OTHER: _other,
}
