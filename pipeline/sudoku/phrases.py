"""Phrases, and their blanks. Any brace but those of a blank is plain text."""

import re
from collections.abc import Mapping
from string import Template

# What a grid is filled with, and the words for all of them. No sentence can name a drawing.
NOUNS = {
    "number": "the numbers {symbols}",
    "letter": "the letters {symbols}",
    "symbol": "the symbols {symbols}",
    "shape": "all {size} shapes",
    "picture": "all {size} pictures",
}
# Doubled braces are how a user prints a word in braces.
_BLANK = re.compile(r"\{(\{\w+\})\}|\{(\w+)\}")


def phrase(text: str) -> str:
    """Mark a phrase in a table for the catalogues. `Words.say` translates it when it is used."""
    return text


def blanks_in(text: str) -> set[str]:
    return {name for _, name in _BLANK.findall(text) if name}


def filled(text: str, blanks: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda blank: blank[1] or str(blanks[blank[2]]), text)


def with_noun(text: str, noun: str) -> str:
    """A phrase with `$noun`, `$nouns` or `$all` stands for a whole sentence for each noun.

    Only English may put a noun into a sentence so: elsewhere, its gender changes the rest.
    """
    return Template(text).safe_substitute(noun=noun, nouns=f"{noun}s", all=NOUNS[noun])
