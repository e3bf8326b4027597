"""What a record's other fields say of its puzzle. One that may state a rule is never passed over.

It is followed, or the puzzle is refused by the field's name. Where a name says nothing and only
the value has the shape of a rule, a note names the field.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from pipeline.errors import RequestError
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.records.literals import Node, Value, as_data
from pipeline.formats.records.marks import with_marks
from pipeline.formats.records.names import Role, plain_name, role_of, rule_named_in
from pipeline.sudoku.board import BLANK
from pipeline.sudoku.names import parse_name
from pipeline.sudoku.position import Masks, mask_of
from pipeline.sudoku.spelling import BLANKS
from pipeline.sudoku.symbols import symbols_named
from pipeline.sudoku.variant import Variant

_UNSET = {"", "null", "none", "nan", "na", "n/a", "-", "false", "no", "off", "0", "0.0", "[]", "{}"}
_YES = {"true", "yes", "y", "on", "1", "1.0"}
_AROUND_A_RULE = re.compile(r"^(?:is|has|use|with)|(?:constraints?|rules?|enabled|smove|move|s)$")
_COUNT = re.compile(r"\s*\d{1,4}(?:\.\d+)?\s*")
_PLAIN = parse_name("9x9")


def heeding(find: Find, key: str, value: Value) -> Find:
    """The find with what one field says."""
    heed = _HEEDS.get(role_of(key))
    if not (heed and isinstance(find, Draft) and (is_set(value) or heed is _marks)):
        return find
    try:
        return heed(find, key, value)
    except RequestError as error:
        return Unreadable(find.line, str(error))


def is_set(value: Value) -> bool:
    if isinstance(value, Node):
        return any(map(is_set, value.items))
    return value.strip().lower() not in _UNSET if isinstance(value, str) else bool(value)


def is_yes(value: Value) -> bool:
    return value is True or (isinstance(value, str) and value.strip().lower() in _YES)


def with_notes(draft: Draft, notes: Masks) -> Draft:
    """A player notes only some candidates at first. They count once every open cell has its own."""
    if not any(notes):
        return draft
    cells = zip(notes, *filter(None, (draft.labels, draft.state)), strict=False)
    is_complete = all(mask or not BLANKS.issuperset(held) for mask, *held in cells)
    return draft._replace(candidates=notes) if is_complete else draft._replace(notes=notes)


@lru_cache(maxsize=256)
def words_of(name: str) -> tuple[str, ...] | None:
    """As a variant's name has them; none for a name such as `classic`. None if it is no name."""
    bare = _AROUND_A_RULE.sub("", plain_name(name))
    for spelling in ("-".join(re.findall(r"[^\W_]+", name)), bare, f"anti{bare}"):
        with suppress(RequestError):
            return () if parse_name(spelling)._replace(size=_PLAIN.size) == _PLAIN else (spelling,)
    return None


def text_of(value: Value) -> str:
    if isinstance(value, Node):
        return " ".join(map(text_of, value.items))
    return value.strip() if isinstance(value, str) else ""


def _following(draft: Draft, words: tuple[str, ...]) -> Draft:
    return draft._replace(words=(*draft.words, *words))


def _refusing(draft: Draft, what: str) -> Draft:
    return draft.objecting(f"{what}, a rule that cannot be followed in this form.")


def _variant(draft: Draft, key: str, value: Value) -> Draft:
    if not isinstance(value, str):
        return _rules(draft, key, value)
    if not draft.rules:
        return draft._replace(rules=value.strip())
    if isinstance(draft.rules, Variant) or words_of(draft.rules) == words_of(value):
        return draft
    return draft.noting(f"It is called both {draft.rules[:60]} and {value[:60]}: the first counts.")


def _symbols(draft: Draft, key: str, value: Value) -> Draft:
    is_named = isinstance(value, str) and not draft.symbols
    return draft._replace(symbols=symbols_named(text_of(value))) if is_named else draft


def _regions(draft: Draft, key: str, value: Value) -> Draft:
    labels = re.findall(r"\w+", re.sub(r"\.0\b", "", text_of(value)))
    if set("".join(labels)) <= {"0"}:  # An array has a row for a puzzle without regions too.
        return draft
    return draft._replace(regions=labels if len(labels) == len(draft.labels) else "".join(labels))


def _marks(draft: Draft, key: str, value: Value) -> Find:
    if not value or (isinstance(value, str) and value != "[]" and not is_set(value)):
        return draft
    return with_marks(draft, plain_name(key), as_data(value))


def _candidates(draft: Draft, key: str, value: Value) -> Draft:
    """A list for each cell, in a list or with commas between."""
    cells = (
        value.items if isinstance(value, Node) else list[Value](re.split(r"[,\n]", text_of(value)))
    )
    if len(cells) < len(draft.labels):
        cells = [cell for row in cells if isinstance(row, Node) for cell in row.items]
    lists = [re.sub(rf"[\s0{BLANK}]", "", text_of(cell)) for cell in cells]
    if len(lists) != len(draft.labels) or len(lists) > 81 or not "".join(lists).isdecimal():
        return draft if text_of(value).isdecimal() else _unread(draft, key)
    return with_notes(draft, tuple(mask_of(map(int, digits)) for digits in lists))


def _kind(draft: Draft, key: str, value: Value) -> Draft:
    for name in map(text_of, value.items if isinstance(value, Node) else [value]):
        if (words := words_of(name)) is not None:
            draft = _following(draft, words)
        elif rule_named_in(name):
            draft = _refusing(draft, f"`{key[:30]}` is {name[:60]!r}")
    return draft


def _rules(draft: Draft, key: str, value: Value) -> Draft:
    if isinstance(value, Node):
        return _listed_rules(draft, key, value)
    text = text_of(value)
    if (words := words_of(text)) is not None:
        return _following(draft, words)
    if rule := rule_named_in(text):
        return _refusing(draft, f"`{key[:30]}` speaks of {rule!r}")
    if len(text.split()) == 1:
        return draft if is_count(text) else _refusing(draft, f"`{key[:30]}` has {text[:60]!r}")
    return draft.noting("Its rules in words were not read: check that they say no more.")


def _listed_rules(draft: Draft, key: str, rules: Node) -> Draft:
    if {"constraints", "symbols"} <= {
        *rules.keys.values()
    }:  # As `export` defines a custom variant.
        definition = as_data(rules)
        assert isinstance(definition, dict)
        return draft._replace(rules=Variant.from_definition(definition))
    for place, item in enumerate(rules.items):
        name = rules.keys.get(place)
        if not is_set(item):
            continue
        if name is None or role_of(name) in (Role.KIND, Role.RULES, Role.VARIANT):
            draft = _rules(draft, key, item)
        else:
            draft = _rule(draft, name, item)
    return draft


def _rule(draft: Draft, key: str, value: Value) -> Draft:
    if is_yes(value) and (words := words_of(key)) is not None:
        return _following(draft, words)
    return draft if is_count(value) else _refusing(draft, f"The puzzle has `{key[:30]}`")


def is_count(value: Value) -> bool:
    """As of cages or clues. 1 is taken for yes."""
    return isinstance(value, str) and bool(_COUNT.fullmatch(value)) and not is_yes(value)


def _other(draft: Draft, key: str, value: Value) -> Find:
    if isinstance(value, Node) and value.keys:
        find: Find = draft
        for place, name in value.keys.items():
            find = heeding(find, name, value.items[place] if place < len(value.items) else None)
        return find
    items = value.items if isinstance(value, Node) else [value]
    if rule := rule_named_in(text_of(value)):
        return draft._replace(mention=rule)
    is_switch = value is True or (isinstance(value, str) and value.lower() == "true")
    if is_switch and words_of(key):
        return _rule(draft, key, value)
    has_cells = isinstance(value, Node) and not all(_is_word(item) for item in items)
    return _unread(draft, key) if is_switch or has_cells else draft


def _is_word(value: Value) -> bool:
    return isinstance(value, str) and not re.fullmatch(r"[\W\d]+|[Rr]\d+[Cc]\d+", value)


def _unread(draft: Draft, key: str) -> Draft:
    return draft.noting(f"`{key[:30]}` was not read: check that it states no rule.")


_HEEDS: dict[Role, Callable[[Draft, str, Value], Find]] = {
    Role.VARIANT: _variant,
    Role.SYMBOLS: _symbols,
    Role.REGIONS: _regions,
    Role.MARKS: _marks,
    Role.CANDIDATES: _candidates,
    Role.KIND: _kind,
    Role.RULES: _rules,
    Role.RULE: _rule,
    Role.OTHER: _other,
}
