"""A bank's columns as CSV. It is read as any table is."""

import json

from pipeline.formats.writer import BankRow, RecordWriter
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant
from pipeline.text.fields import csv_line

_CSV_COLUMNS = (
    *("id", "variant", "puzzle", "solution", "regions", "clues", "symmetry", "difficulty"),
    *("rating", "rating_exact", "hardest", "techniques", "effort", "fingerprint", "source"),
)


class CsvWriter(RecordWriter):
    name, suffix = "csv", ".csv"

    def __init__(self, variant: Variant, symbols: Symbols) -> None:
        super().__init__(variant, symbols)
        self._names = [*_CSV_COLUMNS, *["marks"] * bool(variant.mark_kinds)]
        self._names += ["symbols"] * (self.symbols is not STANDARD)
        self.head = ",".join(self._names) + "\n"

    def line(self, row: BankRow) -> str:
        uses = " ".join(f"{use['name']}:{use['count']}" for use in row["techniques"] or ())
        record = {**self.record(row), "techniques": uses}
        if "marks" in record:
            record["marks"] = json.dumps(record["marks"], separators=(",", ":"))
        return csv_line(record[name] for name in self._names)
