"""The puzzles in nested data, from JSON, a script, XML or Parquet: lists, strings and objects."""

from collections.abc import Iterator

from pipeline.formats.drawn.boards import take_board
from pipeline.formats.drawn.candidates import are_candidates, candidate_words, position_of
from pipeline.formats.drawn.grids import are_small_puzzles
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.gaps import BUILT_IN
from pipeline.formats.ipuz import is_ipuz, read_ipuz
from pipeline.formats.links.from_fpuzzles import is_fpuzzles, read_fpuzzles
from pipeline.formats.plain.cells import LONGEST_ROW, is_finished
from pipeline.formats.plain.field import find_in_field
from pipeline.formats.plain.leftovers import has_cells
from pipeline.formats.plain.passages import joined
from pipeline.formats.plain.scanning import scan
from pipeline.formats.records.cells import grid_of, is_cell, label_of
from pipeline.formats.records.literals import Node, Value, as_data
from pipeline.formats.records.names import Role, role_of
from pipeline.formats.records.record import Layout, layout_of, read_record
from pipeline.formats.records.statements import heeding, is_set, text_of
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE, Board, size_of

_RULE_ROLES = (Role.VARIANT, Role.SYMBOLS, Role.RULES, Role.RULE)


def finds_in(value: Value, line: int, board: Board | None, is_due: bool) -> list[Find]:
    """`is_due` says that a puzzle belongs here, so that anything else is a fault."""
    if isinstance(value, str):
        return _in_text(value, line, board)
    if not isinstance(value, Node):
        return []
    if 0 in value.keys or 2 * len(value.keys) > len(value.items):  # Unlike a call, or code.
        return _in_object(value, board, is_due)
    grids = None if value.is_part else _as_grids(value, board)
    if grids is None:
        return _in_collection(value, board, is_due)
    return [find for find in grids if is_due or isinstance(find, Draft)]


def _in_text(text: str, line: int, board: Board | None) -> list[Find]:
    """One of several lines may be a whole list of puzzles."""
    find = find_in_field(text, line)
    is_one = isinstance(find, Draft) and size_of(len(find.labels)) and len(find.labels) <= 81
    if "\n" in text and not is_one and has_cells(text):
        finds = list(joined(scan(enumerate(text.split("\n"), line), board)))
        if len(finds) > 1 or not find:
            return finds
    return [find] if find else []


def _in_collection(node: Node, board: Board | None, is_due: bool) -> list[Find]:
    """Where some items are puzzles, one of the same type that holds none is a fault."""
    items = list(zip(node.items, node.lines, strict=True))
    found = [finds_in(item, line, board, is_due) for item, line in items]
    if is_due and not node.is_part and len(items) > 1 and (pair := _as_record(node, found)):
        return pair
    if node.is_part or any(found):
        is_uniform = all(isinstance(item, str | None) for item in node.items)
        for n, (item, line) in enumerate(items):
            if not found[n] and isinstance(item, Node) and not is_due:
                found[n] = finds_in(item, line, board, is_due=True)
            elif not found[n] and is_uniform and (len(items) > 2 or not item):
                found[n] = [_no_puzzle(item, line)]
    elif is_due and any(isinstance(item, str) and has_cells(item) for item in node.items):
        return [
            Unreadable(node.line, "This list has cells that make no grid. Give its rows whole.")
        ]
    return [find for finds in found for find in finds]


def _as_record(node: Node, found: list[list[Find]]) -> list[Find]:
    """A list of just a puzzle and its solution is a record without names."""
    finds = [find for finds in found for find in finds]
    are_finished = {is_finished(find.labels) for find in finds if isinstance(find, Draft)}
    if len(found) != 2 or len(finds) != 2 or len(are_finished) != 2:
        return []
    return read_record(layout_of(("", "")), node.items, found.__getitem__)


def _in_object(node: Node, board: Board | None, is_due: bool) -> list[Find]:
    keys = tuple(node.keys.get(place, "") for place in range(len(node.items)))
    if is_ipuz(node):
        return [read_ipuz(node)]
    if "size" in keys and "grid" in keys and is_fpuzzles(document := as_data(node)):
        return [read_fpuzzles(document, node.line)]
    layout = layout_of(keys)

    def held(place: int) -> list[Find]:
        is_named = place in layout.puzzles
        line = node.line if is_named else node.lines[place]
        return finds_in(node.items[place], line, board, is_named)

    finds = [] if layout.puzzles else list(_under_rules(node, keys, board))
    if finds:  # Its keys sort puzzles by their rules, and say nothing of each other's.
        others = (place for place in layout.statements if role_of(keys[place]) != Role.RULE)
        layout = layout._replace(statements=tuple(others))
    finds += read_record(layout, node.items, held)
    parted = [place for place, item in enumerate(node.items) if _is_parted(item)]
    if parted:
        return finds + list(_too_late(node, keys, parted[0]))
    return finds or _lacking(node, layout, is_due)


def _under_rules(node: Node, keys: tuple[str, ...], board: Board | None) -> Iterator[Find]:
    """Lists of puzzles under keys such as `diagonal`."""
    for key, item, line in zip(keys, node.items, node.lines, strict=True):
        if role_of(key) == Role.RULE:
            finds = finds_in(item, line, board, is_due=False)
            if any(isinstance(find, Draft) and _has_blanks(find) for find in finds):
                yield from (heeding(find, key, True) for find in finds)


def _has_blanks(draft: Draft) -> bool:
    return len(draft.labels) >= MIN_SIZE**2 and not is_finished(draft.labels)


def _is_parted(value: Value) -> bool:
    return isinstance(value, Node) and value.is_part


def _too_late(node: Node, keys: tuple[str, ...], parted: int) -> Iterator[Unreadable]:
    """A long list is answered piece by piece, before the keys that follow it are seen."""
    for place in range(parted + 1, len(keys)):
        if role_of(keys[place]) in _RULE_ROLES and is_set(node.items[place]):
            yield Unreadable(
                node.lines[place],
                f"`{keys[place][:30]}` follows a list so long that most of it was read without. "
                "Move it before the list.",
            )


def _lacking(node: Node, layout: Layout, is_due: bool) -> list[Find]:
    if layout.puzzles:
        return [_no_puzzle(node.items[layout.puzzles[0]], node.line)]
    return [_no_puzzle(node, node.line)] if is_due else []


def _no_puzzle(value: Value, line: int) -> Unreadable:
    what = repr(value[:40]) if isinstance(value, str) else "This record"
    return Unreadable(line, f'{what} holds no puzzle. Give every cell, under the key "puzzle".')


def _as_grids(node: Node, board: Board | None) -> list[Find] | None:
    """None if the list is no grid, though it may be a collection of them."""
    items = node.items
    if words := _as_candidates(items):
        return [position_of(words, node.line)]
    if len(items) >= MIN_SIZE**2 and sum(not is_cell(item) for item in items) <= 1:
        return [grid_of(items, node.line, board)]
    if len(items) < 2:
        return None
    if drawn := _as_board(node, board):
        return drawn
    texts = [item for item in items if isinstance(item, str)]
    if len(texts) == len(items) and all(3 < len(t.replace(" ", "")) <= LONGEST_ROW for t in texts):
        finds = joined(scan(enumerate(texts), board))
        return [find._replace(line=node.lines[find.line]) for find in finds]
    rows = [item for item in items if isinstance(item, Node) and not item.keys and item.items]
    if 2 * len(rows) <= len(items) or len(rows[0].items) > LONGEST_ROW:
        return None
    if sum(not is_cell(cell) for cell in rows[0].items) > (len(rows[0].items) > 3):
        return None
    labels = [list(map(label_of, row.items)) for row in rows]
    if are_small_puzzles(labels, board.width if board else None):
        return [grid_of(row.items, row.line, board) for row in rows]
    return [_square(node.line, rows, board)]


def _as_candidates(items: list[Value]) -> list[str]:
    """A 9x9, flat or in rows, with a list or a string of digits for each cell."""
    if len(items) == 9:
        items = [cell for row in items if isinstance(row, Node) for cell in row.items]
    if len(items) != 81 or all(map(is_cell, items)):
        return []
    words = [text_of(cell).replace(" ", "") for cell in items]
    return words if candidate_words(" ".join(words)) == words and are_candidates(words) else []


def _as_board(node: Node, asked: Board | None) -> list[Find] | None:
    """Rows as strings or as lists, if they are just those of a board of several grids."""
    if len(node.items) not in {board.height for board in (asked, *BUILT_IN) if board}:
        return None
    rows = [
        ",".join(map(label_of, row.items)) if isinstance(row, Node) else str(row)
        for row in node.items
    ]
    finds, count = take_board(rows, 0, asked) or ([], 0)
    return [f._replace(line=node.lines[f.line]) for f in finds] if count == len(rows) else None


def _square(line: int, rows: list[Node], board: Board | None) -> Find:
    odd = [number for number, row in enumerate(rows) if len(row.items) != len(rows)]
    if not odd and MIN_SIZE <= len(rows) <= MAX_SIZE:
        return grid_of([cell for row in rows for cell in row.items], line, board)
    number = odd[0] if odd else 0
    return Unreadable(
        rows[number].line,
        f"The grid has {len(rows)} rows, and row {number + 1} has {len(rows[number].items)} cells. "
        "Give as many rows as columns, from 4 to 25.",
    )
