"""Phrases, and their blanks. Any brace but those of a blank is plain text."""

import re
from collections.abc import Mapping

# Doubled braces are how a user prints a word in braces.
_BLANK = re.compile(r"\{(\{\w+\})\}|\{(\w+)\}")


def phrase(text: str) -> str:
    """Mark a phrase in a table for the catalogues. `Words.say` translates it when it is used."""
    return text


def blanks_in(text: str) -> set[str]:
    return {name for _, name in _BLANK.findall(text) if name}


def filled(text: str, blanks: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda blank: blank[1] or str(blanks[blank[2]]), text)
