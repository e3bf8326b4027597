"""Variants by the names that people know."""

import re

from pipeline.sudoku.boards import BOARDS
from pipeline.sudoku.catalog import is_built_in
from pipeline.sudoku.variant import Variant

# Any other word is its own name, with a capital.
_NAMES = {
    ("antiking", "antiknight", "nonconsecutive"): "Miracle",
    ("antiking",): "Anti-king",
    ("antiknight",): "Anti-knight",
    ("nonconsecutive",): "Non-consecutive",
    ("kropki", "somedots"): "Kropki",
    ("somedots",): "Kropki pairs",
    ("somexv", "xv"): "XV",
    ("xv",): "XV",
    ("somexv",): "XV pairs",
    ("evenodd",): "Even-odd",
    ("greater", "latin"): "Futoshiki",
    ("greater",): "Greater-than",
    ("littlekiller",): "Little killer",
    ("whispers",): "German whispers",
}
_NOT_SUDOKU = "Futoshiki"


def title_of(variant: Variant) -> str:
    """Such as `Anti-knight Sudoku 9x9 diagonal`."""
    words = variant.name.removeprefix("custom-").split("-")
    names = ["Sudoku"]
    if is_built_in(variant):
        boards = [word for word in words if word in BOARDS]
        rules, words = _named(variant, [word for word in words if word not in boards])
        names = [*map(str.title, boards), rules, *names * (not rules.endswith(_NOT_SUDOKU))]
    title = " ".join([*filter(None, names), *words])
    return re.sub(r"(?<=\d)x(?=\d)", "\N{MULTIPLICATION SIGN}", title)


def short_title_of(variant: Variant) -> str:
    """Its further rules alone, such as `Anti-knight`, if it has any."""
    words = variant.name.split("-") if variant.words and is_built_in(variant) else [*variant.words]
    return _named(variant, words)[0]


def _named(variant: Variant, words: list[str]) -> tuple[str, list[str]]:
    """The names of the rules among the words, and the words that are left."""
    names = []
    for word in variant.words:
        if word in words:
            phrases = (p for p in _NAMES if word in p and set(p).issubset(words))
            phrase = next(phrases, (word,))
            names.append(_NAMES.get(phrase, word.title()))
            words = [other for other in words if other not in phrase]
    return " + ".join(sorted(names, key=_NOT_SUDOKU.__eq__)), words
