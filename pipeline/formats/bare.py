"""The quick way to read a bare 9x9 line, which is by far the commonest input.

The named tuples' constructors would take a third of the time, so `tuple.__new__` is used here.
"""

import re
from collections.abc import Callable

from pipeline.formats.finds import Draft, Find
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.entry import Entry
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD

# It has one kind of blank, and is not a number that a spreadsheet has rounded.
is_bare_nine = re.compile(r"[1-9.]{81}|(?=[0-8]*+9)(?!.{15}0{66})[0-9]{81}").fullmatch
_NOTHING_STATED = Draft(0, "")[2:]


def bare_puzzle(text: object) -> Puzzle | None:
    """The puzzle of a text that no reader would take for anything but a plain 9x9."""
    if isinstance(text, str) and is_bare_nine(text):
        return Puzzle(variant_named("9x9"), text.replace("0", "."))
    return None


def bare_draft(line: int, labels: str) -> Draft:
    return tuple.__new__(Draft, (line, labels) + _NOTHING_STATED)  # noqa: RUF005


def quick_entries(finds: list[Find], read: Callable[[Find], Entry]) -> list[Entry]:
    """The entry for each find. Of bare lines with the same rules, `read` gets only the first."""
    drafts = (find for find in finds if isinstance(find, Draft) and not find.state)
    model = next((d for d in drafts if type(d.labels) is str and is_bare_nine(d.labels)), None)
    entry = read(model) if model else Entry("", 0)
    is_plain = entry.symbols is STANDARD and not (entry.note or entry.position)
    if not (model and entry.puzzle and is_plain) or entry.puzzle.regions or entry.puzzle.marks:
        return list(map(read, finds))
    new, stated, variant = tuple.__new__, model[2:], entry.puzzle.variant
    file, rest = entry.file, entry[3:]
    # Testing all at once for dots and digits takes a fraction of the time of one test each.
    texts = "".join([find[1] for find in finds if type(find[1]) is str]).encode(errors="replace")
    are_dotted = not texts.translate(None, b"123456789.")
    return [
        new(Entry, (file, f[0], new(Puzzle, (variant, text.replace("0", "."), None, ()))) + rest)  # noqa: RUF005
        if type(text := f[1]) is str
        and f[2:] == stated
        and (len(text) == 81 if are_dotted else is_bare_nine(text))
        else read(f)
        for f in finds
    ]
