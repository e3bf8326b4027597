"""A line of text cut into runs of one direction and one script, which is what HarfBuzz shapes."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

_LEFTWARD = frozenset({"R", "AL", "AN", "RLE", "RLO", "RLI"})


class Run(NamedTuple):
    start: int
    end: int
    level: int
    """How deep it lies among changes of direction. At an odd level, text runs leftwards."""
    script: str
    is_borrowed: bool


def runs_of(text: str, borrowed: list[bool]) -> list[Run]:
    """From left to right. `borrowed` tells which characters come from another font."""
    runs, start = [], 0
    for kind, characters in groupby(zip(_levels(text), _scripts(text), borrowed, strict=True)):
        end = start + len(list(characters))
        runs.append(Run(start, end, *kind))
        start = end
    # Rule L2 of Unicode's bidirectional algorithm: from the deepest level up, turn each stretch.
    for depth in range(max((run.level for run in runs), default=0), 0, -1):
        runs = _turned(runs, depth)
    return runs


def _turned(runs: list[Run], depth: int) -> list[Run]:
    stretches = ((deep, list(some)) for deep, some in groupby(runs, lambda run: run.level >= depth))
    return [run for deep, some in stretches for run in (some[::-1] if deep else some)]


def _levels(text: str) -> list[int]:
    if text.isascii() or _LEFTWARD.isdisjoint(map(unicodedata.bidirectional, text)):
        return [0] * len(text)
    from bidi import get_display  # Few books need it.

    # The library gives its levels only in this report, one to each byte of UTF-8.
    report = str(get_display(text, debug=True)).rpartition("levels:")[2]
    levels, place, found = [], 0, re.findall(r"Level\(\s*(\d+)", report)
    for character in text:
        levels.append(int(found[place]))
        place += len(character.encode())
    return levels


def _scripts(text: str) -> list[str]:
    """Spaces, digits and punctuation go with the letters before them, or else after."""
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
