"""The marks in a record or in a row of a table: a list of objects, or that list as JSON text."""

import re
from typing import Any

from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.records.literals import Node, as_data, parse_literals
from pipeline.sudoku.marks import MARKS

_MARK = re.compile(rf"""["'](?:type["']+ ?: ?["']+(?:{"|".join(MARKS)})["']|cages["']+ ?: ?\[)""")


def with_marks(find: Find, name: str, field: Any) -> Find:
    """The find with what its field of that name holds, unless that is plainly something else."""
    if not isinstance(find, Draft) or find.marks or not _is_meant(name, str(field)):
        return find
    if isinstance(field, str):
        values = parse_literals([f"{field}\n"], f"the {name} field")
        parsed = [value for value in values if isinstance(value, Node | Unreadable)]
        if len(parsed) != 1 or isinstance(parsed[0], Unreadable):
            return Unreadable(
                find.line, f"The {name} field is not one whole JSON list. Correct it, and quote it."
            )
        field = as_data(parsed[0])
    return find._replace(marks=field if isinstance(field, list) else [field])


def unless_marks_are_left(find: Find, text: str) -> Find:
    """The find, unless its line also has marks that no header or key has led to."""
    if isinstance(find, Draft) and not find.marks and "{" in text and _MARK.search(text):
        cause = "Put them in a column headed `marks`, or in a file that is all JSON."
        return Unreadable(find.line, f"The line has marks that cannot be read there. {cause}")
    return find


def _is_meant(name: str, text: str) -> bool:
    """A field called `marks` may hold a player's pencil marks, and one called `cages` a count."""
    if name == "marks":
        return text == "[]" or "cells" in text or "type" in text
    return not text.isdecimal() or len(text) > 3
