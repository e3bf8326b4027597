"""A table whose values have types, as in Parquet or SQLite. A row's number is its line."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from pipeline.formats.entry import Draft, Find
from pipeline.formats.records.literals import as_value
from pipeline.formats.records.names import Role, role_of
from pipeline.formats.records.nested import finds_in
from pipeline.formats.records.table import Columns
from pipeline.sudoku.board import Board
from pipeline.sudoku.variant import Variant


def worth_reading(names: Iterable[str]) -> list[str]:
    return [name for name in names if role_of(name) != Role.IDLE]


def read_rows(
    names: Sequence[str],
    rows: Iterable[Sequence[object]],
    definitions: Iterable[Any],
    board: Board | None,
) -> Iterator[Find]:
    """`export` stores the variants' definitions beside the rows, since a row has only the name."""
    custom: dict[object, Variant] = {v.name: v for v in map(Variant.from_definition, definitions)}
    values = (
        [cell if type(cell) is str else as_value(cell, line) for cell in row]
        for line, row in enumerate(rows, 1)
    )
    for find in Columns.named(names).read_all(values, partial(finds_in, board=board, is_due=False)):
        rules = custom.get(find.rules) if custom and isinstance(find, Draft) else None
        yield find._replace(rules=rules) if rules and isinstance(find, Draft) else find
