"""A bank's rows as JSON Lines. They are read as any records are."""

import json
from functools import cached_property

from pipeline.formats.writer import BankRow, RecordWriter


class JsonLinesWriter(RecordWriter):
    name, suffix = "jsonl", ".jsonl"

    @cached_property
    def _rules(self) -> str:
        """A custom variant's definition, which no reader could tell from its name."""
        if not self.variant.name.startswith("custom-"):
            return ""
        return ', "rules": ' + json.dumps(self.variant.definition(), separators=(",", ":"))

    def line(self, row: BankRow) -> str:
        return json.dumps(self.record(row)).removesuffix("}") + self._rules + "}"
