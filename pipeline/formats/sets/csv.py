"""A bank's columns as CSV. It is read as any table is."""

from collections.abc import Iterator

import pyarrow as pa

from pipeline.formats.sets.contents import Contents, compact_json
from pipeline.formats.sets.format import TextFormat
from pipeline.sudoku.variant import Variant
from pipeline.text.fields import csv_line


class Csv(TextFormat):
    name, suffix = "csv", ".csv"
    note = "`techniques` has `name:count` pairs with spaces between. Any other list is JSON."

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self._names = self.schema.names
        self.head = ",".join(self._names) + "\n"

    @property
    def schema(self) -> pa.Schema:
        return self.contents.flat_schema

    def lines(self, variant: Variant, rows: pa.Table) -> Iterator[str]:
        for row in self.contents.table(variant, rows).select(self._names).to_pylist():
            row["techniques"] = " ".join(
                f"{use['name']}:{use['count']}" for use in row["techniques"] or ()
            )
            if "marks" in row:
                row["marks"] = compact_json(row["marks"])
            yield csv_line(row.values())

    def loaders(self, file: str) -> dict[str, str]:
        return csv_loaders(file, self.schema)


def csv_loaders(file: str, schema: pa.Schema) -> dict[str, str]:
    """Code that loads a CSV.

    Left to guess, both libraries would take a grid or a hash for a number.
    """
    text = f"text = {compact_json([f.name for f in schema if f.type == pa.string()])}"
    return {
        "pandas": f"{text}\nrows = pandas.read_csv({file}, dtype=dict.fromkeys(text, str))",
        "polars": f"{text}\nrows = polars.read_csv({file}, "
        "schema_overrides=dict.fromkeys(text, polars.String), infer_schema_length=None)",
    }
