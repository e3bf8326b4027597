"""Requests and results are plain data, which any executor can carry. Tables travel as Arrow IPC."""

from typing import Any

import pyarrow as pa

from pipeline.errors import RequestError
from pipeline.sudoku.variant import Variant

Message = dict[str, Any]

# A job holds a few megabytes, which bounds the memory of workers, broker and coordinator.
_CELLS_PER_JOB = 2**20


def max_rows(variant: Variant) -> int:
    """The most attempts or puzzles that one job may have."""
    return _CELLS_PER_JOB // max(variant.board.area, 64)


def pack(table: pa.Table) -> memoryview:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)
    return memoryview(sink.getvalue())


def unpack(data: bytes | memoryview) -> pa.Table:
    table = pa.ipc.open_stream(data).read_all()
    table.validate()
    return table


def requested_rows(request: Message, limit: int) -> pa.Table:
    """The table in a request, which may have come from anywhere."""
    rows = unpack(request["rows"])
    if len(rows) > limit:
        raise RequestError(f"A job may have {limit} rows, and this one has {len(rows)}.")
    rows.validate(full=True)
    return rows
