"""A table whose values have types, as in Parquet or SQLite. A row's number is its line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pipeline.formats.finds import Draft, Find, ReadContext
from pipeline.formats.limits import MAX_NESTING, LimitError, too_deep
from pipeline.formats.records.names import FieldRole, role_of
from pipeline.formats.records.table import Columns
from pipeline.formats.records.tree import Value
from pipeline.sudoku.board import MAX_SIZE
from pipeline.sudoku.variant import Variant
from pipeline.text.decoding import MAX_LINE_CHARACTERS


def worth_reading(names: Sequence[str]) -> list[str]:
    """The columns to load. If one is called `puzzle`, those of ids and grades are left out."""
    return [name for name in names if "puzzle" not in names or role_of(name) != FieldRole.IDLE]


def read_rows(
    names: Sequence[str],
    rows: Iterable[Sequence[object]],
    definitions: Iterable[Any],
    context: ReadContext,
    may_be_other: bool = False,
) -> Iterator[Find]:
    """The finds in a table's rows. `definitions` are the custom variants that `export` stored."""
    custom: dict[object, Variant] = {v.name: v for v in map(Variant.from_definition, definitions)}
    values = ([_as_value(cell, line) for cell in row] for line, row in enumerate(rows, 1))
    for find in Columns(names, context).read_all(values, may_be_other):
        rules = custom.get(find.rules) if custom and isinstance(find, Draft) else None
        yield find._replace(rules=rules) if rules and isinstance(find, Draft) else find


def _as_value(cell: object, line: int, depth: int = 0) -> Value:
    if type(cell) is str and len(cell) <= MAX_LINE_CHARACTERS:
        return cell
    if isinstance(cell, bytes):  # Bytes may be text, a grid, or perhaps a picture.
        is_grid = max(cell, default=0) <= MAX_SIZE and len(cell) <= MAX_SIZE**2
        cell = list(cell) if is_grid else cell.decode() if cell.isascii() else None
    if isinstance(cell, str | list) and len(cell) > MAX_LINE_CHARACTERS:
        raise LimitError(
            f"has a value longer than the limit of {MAX_LINE_CHARACTERS:,} characters in row "
            f"{line}. Give each puzzle a row of its own."
        )
    if cell is None or isinstance(cell, str | bool):
        return cell
    if depth > MAX_NESTING:
        raise too_deep(line)
    if isinstance(cell, dict):
        return {str(key): _as_value(item, line, depth + 1) for key, item in cell.items()}
    if isinstance(cell, list | tuple):
        return [_as_value(item, line, depth + 1) for item in cell]
    return str(cell)
