"""A line of text cut into runs of one direction and one script, which is what HarfBuzz shapes."""

import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

_LEFTWARD = frozenset({"R", "AL", "AN", "RLE", "RLO", "RLI"})


class TextRun(NamedTuple):
    """A stretch of a line with one direction, one script and one font."""

    start: int
    end: int
    level: int
    """The run's depth among changes of direction. At an odd level, text runs right to left."""
    script: str
    is_borrowed: bool


def runs_of(text: str, borrowed: list[bool]) -> list[TextRun]:
    """The text's runs, from left to right. `borrowed` marks the characters of another font."""
    if text.isascii() or _LEFTWARD.isdisjoint(map(unicodedata.bidirectional, text)):
        return _runs_as_typed(text, [0] * len(text), borrowed)
    # Unicode's bidirectional algorithm. fpdf2 is slow to load, and few books need it.
    from fpdf.bidi import BidiParagraph, reorder_by_level

    characters = BidiParagraph(text, preserve_bn_chars=True).get_characters_with_embedding_level()
    levels = [character.embedding_level for character in characters]
    return reorder_by_level(_runs_as_typed(text, levels, borrowed), lambda run: run.level)


def _runs_as_typed(text: str, levels: list[int], borrowed: list[bool]) -> list[TextRun]:
    runs, start = [], 0
    for kind, characters in groupby(zip(levels, _scripts(text), borrowed, strict=True)):
        end = start + len(list(characters))
        runs.append(TextRun(start, end, *kind))
        start = end
    return runs


def _scripts(text: str) -> list[str]:
    """Each character's script. Spaces, digits and punctuation take that of nearby letters."""
    own = list(map(_script, text))
    script = next(filter(None, own), "Latn")
    return [script := each or script for each in own]


@cache
def _script(character: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
