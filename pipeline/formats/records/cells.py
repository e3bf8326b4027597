"""A grid as a list with an object for each cell, as programs keep it while a game is played."""

from collections.abc import Sequence

from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.plain.cells import is_map, looks_like_cells
from pipeline.formats.records.literals import Node, Value
from pipeline.formats.records.names import Role, plain_name, role_of
from pipeline.formats.records.statements import heeding, is_set, is_yes, text_of
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE, Board, size_of

_VALUE = ("value", "val", "digit", "number", "num", "v")
_CLUE = ("given", "fixed", "clue", "locked", "readonly", "initial", "original", "prefilled")
_NO_CLUE = ("editable", "mutable", "modifiable")
_PLACES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_REGION = ("region", "area", "group", "block", "box")
_USUAL_SIZE = 9
_LONGEST_ID = 40

_Cell = dict[str, Value]


def is_cell(value: Value) -> bool:
    if isinstance(value, Node) and (not value.keys or any(map(_could_be_a_grid, value.items))):
        return False
    return not isinstance(value, bool) and len(label_of(value).removesuffix(".0")) <= 2


def _could_be_a_grid(value: Value) -> bool:
    """A record of a whole puzzle may have a `number` or a `value` too."""
    text = text_of(value).replace(" ", "")
    return len(text) >= MIN_SIZE**2 and (len(text) > _LONGEST_ID or looks_like_cells(text))


def label_of(value: Value) -> str:
    if isinstance(value, Node):
        fields = _fields(value)
        if name := next(filter(fields.__contains__, _VALUE), None):
            return label_of(fields[name])
        return "" if any(fields.keys() >= set(names) for names in _PLACES) else "[...]"
    text = "" if value is None else str(value)
    return text.removesuffix(".") if text[:-1].isdigit() else text


def grid_of(items: Sequence[Value], line: int, board: Board | None) -> Find:
    """From labels or objects, in order unless they say where they are."""
    labels = list(map(label_of, items))
    cells = [_fields(item) if isinstance(item, Node) else {} for item in items]
    if not any(cells):
        is_slip = 0 < labels.count("") < MIN_SIZE and labels.count("0") > MAX_SIZE
        note = "An empty cell was taken for a blank, though the other blanks are 0."
        return Draft(line, labels, note=note if is_slip else None)
    if axes := next((both for both in _PLACES if all(c.keys() >= set(both) for c in cells)), None):
        if not (order := _order(cells, axes, board)):
            return Unreadable(
                line,
                f"The cells' `{axes[0]}` and `{axes[1]}` do not give each a place of its own, "
                "counted plainly from 0 or from 1. Give the puzzle as a list of rows.",
            )
        labels = ["" if n is None else labels[n] for n in order]
        cells = [{} if n is None else cells[n] for n in order]
    return _with_rules(Draft(line, _clues(labels, cells), state=labels), cells)


def _fields(node: Node) -> _Cell:
    keys = ((place, key) for place, key in node.keys.items() if place < len(node.items))
    return {plain_name(key).removeprefix("is"): node.items[place] for place, key in keys}


def _order(cells: list[_Cell], axes: tuple[str, str], board: Board | None) -> list[int | None]:
    """For each place of the grid, which of the cells stands there. The blanks may be left out."""
    numbers = [label_of(cell[axis]).removesuffix(".0") for cell in cells for axis in axes]
    if not all(number.isdecimal() and len(number) <= 2 for number in numbers):
        return []
    low, high = min(map(int, numbers)), max(map(int, numbers))
    is_whole = size_of(len(cells)) == high - low + 1
    size = high - low + 1 if is_whole else board.width if board else _USUAL_SIZE
    firsts = [first for first in (0, 1) if first <= low and high < first + size]
    places = {(int(numbers[2 * n]), int(numbers[2 * n + 1])): n for n in range(len(cells))}
    if len(firsts) != 1 or len(places) != len(cells):
        return []
    span = range(firsts[0], firsts[0] + size)
    return [places.get((row, column)) for row in span for column in span]


def _clues(labels: list[str], cells: list[_Cell]) -> list[str]:
    for name in (*_CLUE, *_NO_CLUE):
        flags = [cell.get(name) for cell in cells]
        if any(map(is_yes, flags)):
            kept = (is_set(flag) == (name in _CLUE) for flag in flags)
            return [label if is_clue else "" for label, is_clue in zip(labels, kept, strict=True)]
    return labels


def _with_rules(draft: Draft, cells: list[_Cell]) -> Find:
    for name in _REGION:
        regions = [str(cell.get(name, "")) for cell in cells]
        if is_map(regions) and not _are_boxes(regions):
            draft = draft._replace(regions=regions)
    find: Find = draft
    for name in dict.fromkeys(name for cell in cells for name in cell):
        if role_of(name) in (Role.RULE, Role.CANDIDATES):
            find = heeding(find, name, Node(draft.line, [cell.get(name) for cell in cells]))
    return find


def _are_boxes(regions: list[str]) -> bool:
    """Boxes have one pattern of labels for each band of rows, and one for each stack."""
    size = size_of(len(regions)) or 1
    rows = {tuple(regions[start : start + size]) for start in range(0, len(regions), size)}
    columns = {tuple(regions[start::size]) for start in range(size)}
    return len(rows) * len(columns) == size
