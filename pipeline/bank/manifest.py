"""manifest.json: a bank's rules, its recipes, and its parts with their checksums and attempts."""

import json
import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    ValidationError,
    model_validator,
)

from pipeline.bank.storage import MANIFEST, Storage
from pipeline.errors import RequestError
from pipeline.sudoku.variant import Variant
from pipeline.validation import describe

FORMAT_VERSION = 2
MAX_MANIFEST_BYTES = 1_000_000_000

Distinct = Literal["exact", "isomorph"]


def _matching(pattern: str, otherwise: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text[:40]!r} is {otherwise}")
        return text

    return AfterValidator(check)


_PART_NAME = _matching(r"part-\d{5,9}\.parquet", "not the name of a part")
_ATTEMPTS = _matching(
    r"\d{1,15}(?:-\d{1,15})?(?:,\d{1,15}(?:-\d{1,15})?)*+", "not ranges of numbers"
)


class _Record(BaseModel):
    """It ignores keys that it does not know, which a later release may add."""

    model_config = ConfigDict(populate_by_name=True, defer_build=True)


class RecipeRows(_Record):
    """The rows of one recipe in a part."""

    recipe: str
    first_turn: StrictInt
    attempts: Annotated[str, _ATTEMPTS]
    """Rising numbers and ranges, such as `0-41,43`."""

    @classmethod
    def of(cls, recipe: str, first_turn: int, attempts: NDArray[np.int64]) -> Self:
        gaps = np.flatnonzero(np.diff(attempts) > 1)
        starts, ends = attempts[np.r_[0, gaps + 1]].tolist(), attempts[np.r_[gaps, -1]].tolist()
        ranges = (f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
        return cls(recipe=recipe, first_turn=first_turn, attempts=",".join(ranges))

    def ranges(self) -> list[range]:
        ends = (text.split("-") for text in self.attempts.split(","))
        return [range(int(pair[0]), int(pair[-1]) + 1) for pair in ends]

    @property
    def rows(self) -> int:
        return sum(map(len, self.ranges()))


def in_turn(recipes: Sequence[RecipeRows], rows: Sequence[pa.Table]) -> pa.Table:
    """Each recipe's rows, merged as a part has them: by turn, then in the order of the recipes."""
    turns = [r.first_turn + np.arange(len(held)) for r, held in zip(recipes, rows, strict=True)]
    return pa.concat_tables(rows).take(np.argsort(np.concatenate(turns), kind="stable"))


class Part(_Record):
    file: Annotated[str, _PART_NAME]
    rows: StrictInt
    sha256: str
    engine: StrictInt
    """The engine version that made, or at least graded, its rows."""
    by_recipe: list[RecipeRows] = Field(alias="hands")
    sources: list[str]
    """The files that its rows were imported from."""


class Volume(_Record):
    puzzles: StrictInt
    paper: str


def _variant(rules: Any) -> Variant:
    return rules if isinstance(rules, Variant) else Variant.from_definition(rules)


class Manifest(_Record):
    format: StrictInt = FORMAT_VERSION
    seed: int
    distinct: Distinct
    recipes: dict[str, dict[str, Any]]
    parts: list[Part]
    volumes: dict[str, Volume]
    variant: Annotated[Variant, PlainValidator(_variant), PlainSerializer(Variant.definition)] = (
        Field(alias="rules")
    )

    @classmethod
    def empty(cls, variant: Variant, seed: int) -> Self:
        return cls(rules=variant, seed=seed, distinct="isomorph", recipes={}, parts=[], volumes={})

    @model_validator(mode="after")
    def _has_its_parts_recipes(self) -> Self:
        used = {rows.recipe for part in self.parts for rows in part.by_recipe}
        if unknown := used - self.recipes.keys():
            raise ValueError(f"the recipe {min(unknown)} is missing")
        return self

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)

    def to_json(self) -> bytes:
        head = {"format": self.format, "variant": self.variant.name, "rows": self.rows}
        sections = head | self.model_dump(by_alias=True)
        # A line for each section: indenting all of it would take the slow encoder.
        lines = (f' "{key}": {json.dumps(data)}' for key, data in sections.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


class _Version(_Record):
    """All that every format has in common."""

    format: StrictInt


def read_manifest(storage: Storage) -> Manifest:
    bank, data = storage.path, storage.read(MANIFEST, MAX_MANIFEST_BYTES)
    if data is None:
        raise RequestError(
            f"{bank} is not a bank: there is no {bank / MANIFEST}. "
            "Name a folder that `pipeline generate` or `pipeline import` wrote."
        )
    try:
        # json, unlike pydantic's own parser, takes what an editor has saved with a mark.
        keys = json.loads(data)
        if (version := _Version.model_validate(keys).format) <= FORMAT_VERSION:
            return Manifest.model_validate(keys)
    except (RecursionError, ValueError) as error:
        cause = describe(error, Manifest)[0] if isinstance(error, ValidationError) else error
        raise RequestError(
            f"{bank / MANIFEST} is damaged, or is not a bank's manifest "
            f"({str(cause).rstrip('.')}). Restore it from a copy, or name another folder."
        ) from None
    raise RequestError(
        f"{bank} has format {version}, and this pipeline reads formats up to {FORMAT_VERSION}. "
        "Upgrade pipeline to open it."
    )
