"""The puzzles in parsed JSON: grids as lists, strings, and records that name their puzzle."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pipeline.errors import RequestError
from pipeline.formats.drawn.boards import take_board
from pipeline.formats.drawn.grids import are_small_puzzles
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.gaps import BUILT_IN
from pipeline.formats.ipuz import read_ipuz
from pipeline.formats.lines import read_lines
from pipeline.formats.links.from_fpuzzles import is_fpuzzles, read_fpuzzles
from pipeline.formats.literals import Node, Value, as_data, parse_literals
from pipeline.formats.marks import MARK_NAMES, with_marks
from pipeline.formats.oneline import LONGEST_ROW, find_in_field
from pipeline.formats.table import (
    PUZZLE_NAMES,
    REGION_NAMES,
    SOLUTION_NAMES,
    column_name,
    with_details,
)
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE, Board
from pipeline.sudoku.variant import Variant

_IDS = ("id", "fingerprint", "recipe", "uuid", "hash", "seed", "date", "created", "timestamp")
_NO_PUZZLES = (*_IDS, *MARK_NAMES)
_name_of = lru_cache(maxsize=256)(column_name)


class _Context(NamedTuple):
    board: Board | None
    is_expected: bool
    """Whether a puzzle belongs here, so that anything else is a fault."""
    variant: str | None = None
    symbols: str | None = None


def read_records(chunks: Iterable[str], name: str, board: Board | None) -> Iterator[Find]:
    for node in parse_literals(chunks, name):
        if isinstance(node, Unreadable):
            yield node
        else:
            # A script has other brackets too, such as those of a call.
            is_expected = bool(node.keys) or len(node.items) >= MIN_SIZE or _is_nested(node)
            yield from _finds(node, node.line, _Context(board, is_expected))


def _is_nested(node: Node) -> bool:
    return any(isinstance(item, Node) for item in node.items)


def _finds(value: Value, line: int, context: _Context) -> Iterator[Find]:
    if isinstance(value, str):
        if find := find_in_field(value, line):
            yield with_details(find, None, context.variant, context.symbols)
    elif isinstance(value, Node) and _is_object(value):
        yield from _in_object(value, context)
    elif isinstance(value, Node):
        grids = None if value.is_part else _as_grids(value, context.board)
        for find in _in_collection(value, context) if grids is None else grids:
            if grids is None or context.is_expected or isinstance(find, Draft):
                yield with_details(find, None, context.variant, context.symbols)


def _is_object(node: Node) -> bool:
    """False for a call such as `array([...], dtype=int)`."""
    return 0 in node.keys


def _in_collection(node: Node, context: _Context) -> Iterator[Find]:
    has_puzzles = node.is_part or any(
        isinstance(item, str) and len(item) > LONGEST_ROW for item in node.items
    )
    is_uniform = all(isinstance(item, str) for item in node.items) and len(node.items) > 2
    for item, line in zip(node.items, node.lines, strict=True):
        finds = _finds(item, line, context)
        if isinstance(item, str) and has_puzzles and is_uniform and context.is_expected:
            finds = iter(list(finds) or [_no_puzzle(item, line)])
        yield from finds


def _in_object(node: Node, context: _Context) -> Iterator[Find]:
    places = {_name_of(key): n for n, key in node.keys.items() if n < len(node.items)}
    fields = {name: node.items[place] for name, place in places.items()}
    if "kind" in fields and "ipuz.org" in str(as_data(fields["kind"])).lower():
        yield read_ipuz({name: as_data(value) for name, value in fields.items()}, node.line)
        return
    if "size" in fields and "grid" in fields and is_fpuzzles(document := as_data(node)):
        yield read_fpuzzles(document, node.line)
        return
    context = context._replace(
        variant=_text(fields.get("variant")) or context.variant,
        symbols=_text(fields.get("symbols")) or context.symbols,
    )
    marks = [(name, as_data(fields[name])) for name in MARK_NAMES if fields.get(name)]
    for find in _in_fields(node, places, fields, context):
        for name, field in marks:
            find = with_marks(find, name, field)
        yield find


def _in_fields(
    node: Node, places: dict[str, int], fields: dict[str, Value], context: _Context
) -> Iterator[Find]:
    named = [places[name] for name in PUZZLE_NAMES if name in places]
    for place in named:
        line = node.lines[place] if "puzzles" in places else node.line
        found = False
        for find in _finds(node.items[place], line, context._replace(is_expected=True)):
            found = True
            yield _with_rules(find, fields)
        if found:
            return
    found = node.is_part or any(isinstance(item, Node) and item.is_part for item in node.items)
    for name, place in places.items():
        if not name.startswith((*SOLUTION_NAMES, *REGION_NAMES)) and name not in _NO_PUZZLES:
            elsewhere = context._replace(is_expected=False)
            for find in _finds(node.items[place], node.lines[place], elsewhere):
                found = True
                yield find
    if not found and (context.is_expected or named):
        yield _no_puzzle(node.items[named[0]] if named else node, node.line)


def _with_rules(find: Find, fields: dict[str, Value]) -> Find:
    """Add a jigsaw's regions, or the definition that our own export gives of a custom variant."""
    for name in REGION_NAMES:
        if fields.get(name):
            find = with_details(find, _text(fields[name], nested=True), None, None)
    rules = fields.get("rules")
    if isinstance(find, Draft) and isinstance(rules, Node) and "constraints" in rules.keys.values():
        definition = as_data(rules)
        assert isinstance(definition, dict)
        try:
            return find._replace(rules=Variant.from_definition(definition))
        except RequestError as error:
            return Unreadable(find.line, str(error))
    return find


def _text(value: Value, nested: bool = False) -> str | None:
    if nested and isinstance(value, Node):
        return " ".join(_text(item, nested) or "" for item in value.items)
    return value if isinstance(value, str) else None


def _no_puzzle(value: Value, line: int) -> Unreadable:
    what = repr(value[:40]) if isinstance(value, str) else "This record"
    return Unreadable(line, f'{what} holds no puzzle. Give every cell, under the key "puzzle".')


def _as_grids(node: Node, board: Board | None) -> list[Find] | None:
    """None if the list is no grid, though it may be a collection of them."""
    items = node.items
    if len(items) >= 16 and sum(not _is_cell(item) for item in items) <= 1:
        return [Draft(node.line, list(map(_label, items)))]
    if len(items) < 2:
        return None
    if drawn := _as_board(node, board):
        return drawn
    if all(
        isinstance(item, str) and 3 < len(item.replace(" ", "")) <= LONGEST_ROW for item in items
    ):
        rows = [str(item) for item in items]
        finds = read_lines(rows, board, first_line=0)
        return [find._replace(line=node.lines[find.line]) for find in finds]
    lists = [item for item in items if isinstance(item, Node) and not item.keys and item.items]
    if 2 * len(lists) <= len(items) or len(lists[0].items) > LONGEST_ROW:
        return None
    if sum(not _is_cell(cell) for cell in lists[0].items) > (len(lists[0].items) > 3):
        return None
    cells = [list(map(_label, row.items)) for row in lists]
    if are_small_puzzles(cells, board.width if board else None):
        return [Draft(row.line, labels) for row, labels in zip(lists, cells, strict=True)]
    return [_square(node.line, lists, cells)]


def _as_board(node: Node, asked: Board | None) -> list[Find] | None:
    """Rows as strings or as lists, if they are just those of a board of several grids."""
    if len(node.items) not in {board.height for board in (asked, *BUILT_IN) if board}:
        return None
    rows = [
        ",".join(map(_label, row.items)) if isinstance(row, Node) else str(row)
        for row in node.items
    ]
    finds, count = take_board(rows, 0, asked) or ([], 0)
    return [f._replace(line=node.lines[f.line]) for f in finds] if count == len(rows) else None


def _square(line: int, rows: list[Node], cells: list[list[str]]) -> Find:
    odd = [number for number, row in enumerate(cells) if len(row) != len(cells)]
    if not odd and MIN_SIZE <= len(cells) <= MAX_SIZE:
        return Draft(line, [label for row in cells for label in row])
    number = odd[0] if odd else 0
    return Unreadable(
        rows[number].line,
        f"The grid has {len(cells)} rows, and row {number + 1} has {len(cells[number])} cells. "
        "Give as many rows as columns, from 4 to 25.",
    )


def _is_cell(value: Value) -> bool:
    if isinstance(value, Node):
        return "value" in value.keys.values() and len(_label(value)) <= 2
    return value is None or (isinstance(value, str) and len(_label(value).removesuffix(".0")) < 3)


def _label(value: Value) -> str:
    if isinstance(value, Node):
        places = [n for n, key in value.keys.items() if key == "value" and n < len(value.items)]
        return _label(value.items[places[0]]) if places else "[...]"
    text = "" if value is None else str(value)
    return text.removesuffix(".") if text[:-1].isdigit() else text
