"""The last resort for a text that is known to be one grid: its cells in order, however wrapped."""

import re

from pipeline.sudoku.board import size_of
from pipeline.sudoku.spelling import BLANKS

_FRAME = re.compile(r"^[-| ]*+[+=][-+=| ]*+$|[|,]", re.MULTILINE)
_DASHES = re.compile(r"^[-| ]+$(?=\n)", re.MULTILINE)


def bare_cells(text: str) -> list[str]:
    # A line of dashes is a rule, unless dashes are the blanks.
    rules = _DASHES.sub("", text)
    words = _FRAME.sub(" ", text if "-" in _FRAME.sub("", rules) else rules).upper().split()
    are_numbers = all(word in BLANKS or (len(word) <= 2 and word.isdigit()) for word in words)
    return words if are_numbers and size_of(len(words)) else list("".join(words))
