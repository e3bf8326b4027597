"""A bank's columns. In a bank that is older than a column, that column reads as null."""

from typing import TypeVar

import pyarrow as pa

Rows = TypeVar("Rows", pa.Table, pa.RecordBatch)

TECHNIQUES_TYPE = pa.list_(pa.struct([("name", pa.string()), ("count", pa.int32())]))
MARKS_TYPE = pa.list_(
    pa.struct([("type", pa.string()), ("cells", pa.list_(pa.int16())), ("value", pa.int16())])
)

SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("variant", pa.string()),
        ("puzzle", pa.string()),
        ("solution", pa.string()),
        ("regions", pa.string()),
        ("clues", pa.int16()),
        ("symmetry", pa.string()),
        ("difficulty", pa.string()),
        ("rating", pa.float64()),
        ("rating_exact", pa.bool_()),
        ("hardest", pa.string()),
        ("techniques", TECHNIQUES_TYPE),
        ("effort", pa.float64()),
        ("fingerprint", pa.string()),
        ("recipe", pa.string()),
        ("attempt", pa.int64()),
        ("source", pa.string()),
        ("marks", MARKS_TYPE),
    ]
)


def conformed(rows: Rows, schema: pa.Schema) -> Rows:
    """The rows with exactly the schema's columns, and null in any column that they lack."""
    held = set(rows.schema.names)
    columns = [rows[f.name] if f.name in held else pa.nulls(len(rows), f.type) for f in schema]
    return type(rows).from_arrays(columns, schema=schema)
