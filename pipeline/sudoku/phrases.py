"""Phrases are sentences that can be translated. They have blanks, such as `{size}`, to fill.

Any brace that is not part of a blank is plain text.
"""

import re
from collections.abc import Mapping
from string import Template

# Each noun for a grid's symbols, and the words for the whole set. Shapes and pictures cannot be
# listed in a sentence, so they are only counted.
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
    """The names of the blanks in a phrase."""
    return {name for _, name in _BLANK.findall(text) if name}


def filled(text: str, blanks: Mapping[str, object]) -> str:
    """The phrase with its blanks filled in."""
    return _BLANK.sub(lambda blank: blank[1] or str(blanks[blank[2]]), text)


def with_noun(text: str, noun: str) -> str:
    """Fills in `$noun`, `$nouns` and `$all`, which gives one whole English phrase for each noun.

    Each of those is translated on its own, because in other languages a noun's gender changes the
    rest of the sentence.
    """
    return Template(text).safe_substitute(noun=noun, nouns=f"{noun}s", all=NOUNS[noun])
