"""calendar.json: every puzzle that a calendar has used, whole, so that it needs no bank again."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeInt

from pipeline.bank.records import Record
from pipeline.bank.stats import UNGRADED
from pipeline.errors import RequestError
from pipeline.pages.solved import SolvedPuzzle
from pipeline.publish.choosing.stock import are_whole
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant
from pipeline.text.decoding import read_text

MAX_ARCHIVE_BYTES = 500_000_000


@dataclass
class Daily:
    """A puzzle, and how it last appeared."""

    variant: Variant
    row: dict[str, Any]
    day: date | None
    """None once another has taken its place."""
    cells: dict[str, str]
    """What its line says beyond its row: its files, its link and its rules."""

    @property
    def solved(self) -> SolvedPuzzle:
        return SolvedPuzzle.from_row(self.variant, self.row, self.row["difficulty"] or UNGRADED)


class _Row(Record):
    id: str
    puzzle: str
    regions: str | None
    marks: list[dict[str, Any]] | None
    solution: str
    difficulty: str | None
    rating: float | None
    effort: float | None
    fingerprint: str | None


class _Daily(Record):
    day: date | None
    variant: NonNegativeInt
    row: _Row
    cells: dict[str, str]


class _Archive(Record):
    format: Literal[1]
    variants: list[dict[str, Any]]
    puzzles: list[_Daily]


def archive_bytes(dailies: Iterable[Daily]) -> bytes:
    variants: dict[Variant, int] = {}
    puzzles = [
        _Daily(
            day=daily.day,
            variant=variants.setdefault(daily.variant, len(variants)),
            row=_Row(**daily.row),
            cells=daily.cells,
        )
        for daily in dailies
    ]
    archive = _Archive(format=1, variants=[v.definition() for v in variants], puzzles=puzzles)
    return archive.model_dump_json().encode() + b"\n"


def read_archive(path: Path) -> dict[str, Daily]:
    """By their ids."""
    if not path.exists():
        return {}
    try:
        archive = _Archive.model_validate(json.loads(read_text(path, MAX_ARCHIVE_BYTES)))
        variants = [Variant.from_definition(rules) for rules in archive.variants]
        dailies = [
            Daily(variants[each.variant], each.row.model_dump(), each.day, each.cells)
            for each in archive.puzzles
        ]
        for variant in variants:
            _check([daily.solved for daily in dailies if daily.variant is variant], variant)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RequestError(
            f"{path} is damaged, or is not a calendar's. Restore it from a copy, or move it away: "
            "the dates then keep their puzzles by the CSV, for as long as their banks are there."
        ) from None
    return {daily.row["id"]: daily for daily in dailies}


def _check(solved: list[SolvedPuzzle], variant: Variant) -> None:
    puzzles = Puzzles.of(variant, [each.puzzle for each in solved])
    if not are_whole(puzzles, [each.solution for each in solved]).all():
        raise ValueError("a solution cannot be read")
    if list(puzzle_ids(puzzles)) != [each.id for each in solved]:
        raise ValueError("a puzzle has changed")
