"""What the manifest records of a part: enough to notice damage, and to regenerate its rows.

A part with several recipes holds their rows in turns: on each turn, one row of each recipe.
"""

import hashlib
import json
import re
from collections.abc import Container, Sequence
from functools import cached_property
from typing import Annotated, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

MAX_PART_ROWS = 10_000_000
PART_NAME = re.compile(r"part-(\d{5,9})\.parquet")

Numbers = NDArray[np.int64]


def _matching(pattern: str, otherwise: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text[:40]!r} is {otherwise}")
        return text

    return AfterValidator(check)


_Ranges = Annotated[
    str,
    _matching(r"\d{1,15}(?:-\d{1,15})?(?:,\d{1,15}(?:-\d{1,15})?)*+", "not ranges of numbers"),
]
_Count = Annotated[StrictInt, Field(ge=0, lt=2**53)]


def _spelled(numbers: Numbers) -> str:
    """Rising numbers as text, such as `0-41,43`."""
    gaps = np.flatnonzero(np.diff(numbers) > 1)
    starts, ends = numbers[np.r_[0, gaps + 1]].tolist(), numbers[np.r_[gaps, -1]].tolist()
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))


def _ranges(text: str) -> list[range]:
    ends = (span.split("-") for span in text.split(","))
    return [range(int(pair[0]), int(pair[-1]) + 1) for pair in ends]


def _numbers(text: str) -> Numbers:
    return np.concatenate([np.arange(span.start, span.stop) for span in _ranges(text)])


class Record(BaseModel):
    """A stored JSON object. Unknown keys are ignored, since a later release may add some."""

    model_config = ConfigDict(populate_by_name=True, defer_build=True)


class RecipeRows(Record):
    """The rows of one recipe in a part."""

    recipe: str
    first_turn: _Count
    """The turn of its first row."""
    attempts: _Ranges
    """The numbers of the attempts that gave the rows, such as `0-41,43`."""
    turns: _Ranges | None = None
    """The rows' turns, only if they have gaps, as when a merge has dropped repeats."""

    @classmethod
    def of(cls, recipe: str, first_turn: int, attempts: Numbers) -> Self:
        return cls(recipe=recipe, first_turn=first_turn, attempts=_spelled(attempts))

    def ranges(self) -> list[range]:
        return _ranges(self.attempts)

    def numbers(self) -> Numbers:
        return _numbers(self.attempts)

    @property
    def rows(self) -> int:
        return sum(map(len, self.ranges()))

    @property
    def is_possible(self) -> bool:
        """Whether the attempts rise, and each of them has a turn."""
        spans = self.ranges()
        ends = [end for span in spans for end in (span.start, span.stop)]
        has_turns = not self.turns or sum(map(len, _ranges(self.turns))) == self.rows
        return all(spans) and ends == sorted(ends) and has_turns


def in_turn(recipes: Sequence[RecipeRows], rows: Sequence[pa.Table]) -> pa.Table:
    """Interleave each recipe's rows as a part holds them: by turn, then in the recipes' order."""
    if len(rows) == 1:
        return rows[0]
    turns = [
        _numbers(made.turns) if made.turns else made.first_turn + np.arange(len(held))
        for made, held in zip(recipes, rows, strict=True)
    ]
    return pa.concat_tables(rows).take(np.argsort(np.concatenate(turns), kind="stable"))


def by_recipe_of(rows: pa.Table, known: Container[str]) -> list[RecipeRows]:
    """The records from which `in_turn` gives these rows; empty unless all recipes are `known`."""
    keys = rows["recipe"].unique()
    is_numbered = pc.all(pc.less(pc.abs(rows["attempt"]), 10**15), skip_nulls=False).as_py()
    if not is_numbered or not all(key in known for key in keys.to_pylist()):
        return []
    recipe_numbers, attempts = (
        pc.index_in(rows["recipe"], keys).to_numpy(),
        rows["attempt"].to_numpy(),
    )
    turns = np.r_[0, np.cumsum(np.diff(recipe_numbers) <= 0)]
    by_recipe = []
    for number, key in enumerate(keys.to_pylist()):
        own, own_turns = attempts[recipe_numbers == number], turns[recipe_numbers == number]
        if (np.diff(own, prepend=-1) <= 0).any():
            return []
        by_recipe.append(RecipeRows.of(key, int(own_turns[0]), own))
        if own_turns[-1] - own_turns[0] >= len(own):
            by_recipe[-1].turns = _spelled(own_turns)
    return by_recipe


def sources_of(rows: pa.Table) -> list[str]:
    """The files that rows were imported from."""
    files = pc.replace_substring_regex(rows["source"].drop_null(), r":[^:]*$", "")
    return sorted(files.unique().to_pylist())


def digest_of(rows: pa.Table) -> str:
    """A hash of the rows' ids in order, which is the same however the rows are encoded."""
    if not len(ids := rows["id"].fill_null("").combine_chunks()):
        return ""
    _, offsets, text = ids.buffers()
    start, end = np.frombuffer(offsets, np.int32)[[ids.offset, ids.offset + len(ids)]]
    return hashlib.sha256(text[start:end]).hexdigest()[:32]


class Checks(Record):
    """CRC-32s in hex, for a reader that fetches only some of a part.

    `chunks` joins those of the column chunks, in the file's order.
    """

    footer_start: _Count
    size: _Count
    footer: str
    chunks: str


class Part(Record):
    """The manifest's record of one part."""

    model_config = ConfigDict(frozen=True)

    file: Annotated[str, _matching(PART_NAME.pattern, "not the name of a part")]
    rows: Annotated[StrictInt, Field(ge=0, le=MAX_PART_ROWS)]
    sha256: str
    engine: StrictInt
    """The engine version that made, or at least graded, its rows."""
    by_recipe: list[RecipeRows] = Field(alias="hands")
    sources: list[str]
    """The files that its rows were imported from."""
    ids: str | None = None
    """The digest of its rows' ids. Format 1 recorded neither this nor `checks`."""
    checks: Checks | None = None

    @property
    def number(self) -> int:
        return int(self.file.removeprefix("part-").removesuffix(".parquet"))

    @property
    def adds_up(self) -> bool:
        """Whether the recorded attempts, if there are any, are well formed and one for each row."""
        made = self.by_recipe
        has_its_rows = sum(rows.rows for rows in made) == self.rows
        return not made or (has_its_rows and all(rows.is_possible for rows in made))

    def difference_from(self, rows: pa.Table) -> str | None:
        """How a file's rows differ from this record, in words that follow the file's name."""
        if len(rows) != self.rows:
            return f"has {len(rows)} rows, and the manifest says {self.rows}"
        if self.ids not in (None, digest_of(rows)):
            return "has other puzzles than the manifest says"
        if not self._has_the_attempts_of(rows):
            return "has other attempts than the manifest says"
        return None

    def _has_the_attempts_of(self, rows: pa.Table) -> bool:
        """Whether the recorded attempts, if there are any, are those of these rows in order."""
        if not self.by_recipe or not self.adds_up:
            return not self.by_recipe
        attempts = [
            pa.table({"recipe": pa.repeat(made.recipe, made.rows), "attempt": made.numbers()})
            for made in self.by_recipe
        ]
        return bool(in_turn(self.by_recipe, attempts).equals(rows.select(["recipe", "attempt"])))

    @cached_property
    def text(self) -> str:
        """The record as JSON. It is cached, since the manifest is written for each new part."""
        return json.dumps(self.model_dump(by_alias=True, exclude_none=True))


def part_name(number: int) -> str:
    return f"part-{number:05d}.parquet"
