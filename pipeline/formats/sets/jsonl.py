"""A bank's rows as JSON Lines, or as one JSON list. They are read as any records are."""

import json
from collections.abc import Iterator

import pyarrow as pa

from pipeline.formats.sets.contents import Contents, compact_json, is_custom, records_type
from pipeline.formats.sets.format import TextFormat
from pipeline.sudoku.variant import Variant

# Without it, pandas would make numbers of the grids.
_AS_WRITTEN = "dtype=False, precise_float=True"
_TEXT, _NUMBER = pa.string(), pa.int16()
# Keys of `Variant.definition`.
_RULES_TYPE = pa.struct(
    {
        "name": _TEXT,
        **dict.fromkeys(("symbols", "width", "height"), _NUMBER),
        "regions_per_puzzle": pa.bool_(),
        "constraints": records_type(
            type=_TEXT, kind=_TEXT, name=_TEXT, cells=pa.list_(_NUMBER), value=_NUMBER
        ),
        **dict.fromkeys(("implied_units", "grids"), pa.list_(pa.list_(_NUMBER))),
        "rules": pa.list_(_TEXT),
    }
)


class JsonLines(TextFormat):
    name, suffix = "jsonl", ".jsonl"

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self._rules = {v: compact_json(v.definition()) for v in contents.variants if is_custom(v)}

    @property
    def schema(self) -> pa.Schema:
        schema = self.contents.nested_schema
        return schema.append(pa.field("rules", _RULES_TYPE)) if self._rules else schema

    def lines(self, variant: Variant, rows: pa.Table) -> Iterator[str]:
        rules = f', "rules": {self._rules.get(variant, "null")}' if self._rules else ""
        for row in self.contents.table(variant, rows).to_pylist():
            steps = f', "steps": {row.pop("steps")}' if "steps" in row else ""
            yield json.dumps(row).removesuffix("}") + rules + steps + "}"

    def loaders(self, file: str) -> dict[str, str]:
        return {
            "pandas": f"rows = pandas.read_json({file}, lines=True, {_AS_WRITTEN})",
            "polars": f"rows = polars.read_ndjson({file}, infer_schema_length=None)",
        }


class Json(JsonLines):
    name, suffix = "json", ".json"
    head, between, after, foot = "[\n", ",\n", "", "\n]\n"

    def loaders(self, file: str) -> dict[str, str]:
        return {
            "pandas": f"rows = pandas.read_json({file}, {_AS_WRITTEN})",
            "polars": f"rows = polars.read_json({file}, infer_schema_length=None)",
        }
