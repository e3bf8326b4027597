"""Formats that are known by their look and not read, so that the message can say what they are."""

import re

from pipeline.formats.entry import Unreadable

_FORMATS = {
    "a SumoCue string": re.compile(r"SumoCueV\d="),
    "a constraint of Interactive Sudoku Solver": re.compile(r"\.(?:[A-Z]\w+)?~\S*?R\d+C\d"),
    "a Penpa+ link": re.compile(r"penpa-edit/?[?#]"),
    "a puzz.link address": re.compile(r"(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?"),
}
_ANY = re.compile(r"SumoCue|~|penpa|puzz\.link|pzv\.jp")


def find_unread(text: str, line: int) -> Unreadable | None:
    for name, look in _FORMATS.items() if _ANY.search(text) else ():
        if look.search(text):
            way_out = "Give the puzzle as rows, as JSON or as an f-puzzles link."
            return Unreadable(line, f"This is {name}, which is not read. {way_out}")
    return None
