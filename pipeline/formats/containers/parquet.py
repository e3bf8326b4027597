"""Parquet: each row is a record."""

import json
from collections.abc import Iterator
from itertools import chain

from pipeline.formats.containers.rows import read_rows, worth_reading
from pipeline.formats.containers.unpacking import Allowance, naming_damage, seekable
from pipeline.formats.entry import Find
from pipeline.sudoku.board import Board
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
        names = worth_reading(table.schema_arrow.names)
        batches = table.iter_batches(_BATCH_ROWS, columns=names, use_threads=False)
        rows = (zip(*(c.to_pylist() for c in batch.columns), strict=True) for batch in batches)
        variants = (table.metadata.metadata or {}).get(b"variants", b"")
        definitions = json.loads(variants) if b"custom-" in variants else []
        yield from read_rows(names, chain.from_iterable(rows), definitions, board)
