"""A bank's columns as one Parquet file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from pipeline.formats.sets.contents import STEPS_TYPE, compact_json
from pipeline.formats.sets.format import Add, BinaryFormat
from pipeline.sudoku.variant import Variant

_GROUP_BYTES = 4 << 20  # What is held back for a row group, in each file that is open.


class Parquet(BinaryFormat):
    name, suffix = "parquet", ".parquet"

    @property
    def schema(self) -> pa.Schema:
        return self.contents.nested_schema

    @contextmanager
    def writing(self, path: Path) -> Iterator[Add]:
        group: list[pa.Table] = []
        held = 0

        def add(variant: Variant, rows: pa.Table) -> None:
            nonlocal held
            group.append(_with_steps_as_lists(self.contents.table(variant, rows)))
            if (held := held + group[-1].nbytes) >= _GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group.clear()
                held = 0

        with (
            path.open("wb") as file,
            pq.ParquetWriter(file, self.schema, compression="zstd") as writer,
        ):
            yield add
            if group:
                writer.write_table(pa.concat_tables(group))
            definitions = [variant.definition() for variant in self.contents.variants]
            writer.add_key_value_metadata({"variants": compact_json(definitions)})

    def loaders(self, file: str) -> dict[str, str]:
        return {name: f"rows = {name}.read_parquet({file})" for name in ("pandas", "polars")}


def _with_steps_as_lists(rows: pa.Table) -> pa.Table:
    if "steps" not in rows.column_names:
        return rows
    text = "".join(f'{{"steps":{steps}}}\n' for steps in rows["steps"].to_pylist()).encode()
    parsed = pyarrow.json.read_json(
        pa.BufferReader(text),
        pyarrow.json.ReadOptions(use_threads=False, block_size=len(text)),
        pyarrow.json.ParseOptions(pa.schema({"steps": STEPS_TYPE})),
    )
    return rows.set_column(rows.column_names.index("steps"), "steps", parsed["steps"])
