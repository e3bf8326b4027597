"""Parquet: each row is a record, and its number is its line."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain

from pipeline.formats.containers.unpacking import Allowance, naming_damage, seekable
from pipeline.formats.entry import Draft, Find
from pipeline.formats.records.literals import as_value
from pipeline.formats.records.names import Role, role_of
from pipeline.formats.records.nested import finds_in
from pipeline.formats.records.table import Columns
from pipeline.sudoku.board import Board
from pipeline.sudoku.variant import Variant
from pipeline.text.data import START_BYTES, Data

_BATCH_ROWS = 1024


def read_parquet(data: Data, board: Board | None, allowance: Allowance) -> Iterator[Find]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    errors = pa.ArrowException, RecursionError, ValueError, OverflowError
    with seekable(data) as file, naming_damage(data.name, *errors):
        table = pq.ParquetFile(file, pre_buffer=False, buffer_size=START_BYTES)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        allowance.check(sum(group.total_byte_size for group in groups))
        names = [name for name in table.schema_arrow.names if role_of(name) != Role.IDLE]
        batches = table.iter_batches(_BATCH_ROWS, columns=names, use_threads=False)
        rows = (zip(*(c.to_pylist() for c in batch.columns), strict=True) for batch in batches)
        values = (
            [cell if type(cell) is str else as_value(cell, line) for cell in row]
            for line, row in enumerate(chain.from_iterable(rows), 1)
        )
        finds = Columns.named(names).read_all(values, partial(finds_in, board=board, is_due=False))
        custom = _custom_variants(table.metadata.metadata or {})
        for find in finds:
            rules = custom.get(find.rules) if custom and isinstance(find, Draft) else None
            yield find._replace(rules=rules) if rules and isinstance(find, Draft) else find


def _custom_variants(metadata: Mapping[bytes, bytes]) -> dict[object, Variant]:
    """`export` puts their definitions there, since a row has only the name."""
    listed = (
        json.loads(metadata[b"variants"]) if b"custom-" in metadata.get(b"variants", b"") else []
    )
    return {variant.name: variant for variant in map(Variant.from_definition, listed)}
