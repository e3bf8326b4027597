"""A file in another program's format, whose `Writer` spells each puzzle."""

from collections.abc import Iterable

import pyarrow as pa

from pipeline.formats.sets.contents import Contents
from pipeline.formats.sets.csv import csv_loaders
from pipeline.formats.sets.format import TextFormat
from pipeline.formats.writer import Writer
from pipeline.sudoku.variant import Variant


class Spelled(TextFormat):
    takes_steps = False

    def __init__(self, writer: type[Writer], contents: Contents) -> None:
        self.name, self.suffix, self.needs = writer.name, writer.suffix, writer.columns
        self.head, self.foot, self._fields = writer.head, writer.foot, writer.fields
        super().__init__(contents)
        self._writers = {each: writer(each, contents.symbols) for each in contents.variants}

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(
            pa.field(name, kind, metadata={"meaning": meaning})
            for name, kind, meaning in self._fields
        )

    def lines(self, variant: Variant, rows: pa.Table) -> Iterable[str]:
        return map(self._writers[variant].line, rows.select(self.needs).to_pylist())

    def loaders(self, file: str) -> dict[str, str]:
        return csv_loaders(file, self.schema) if self._fields else {}

    def warnings(self) -> list[str]:
        return [warning for writer in self._writers.values() for warning in writer.warnings()]
