"""Judging users' puzzles in batches, as a stream that keeps their order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np

from pipeline.errors import RequestError, option
from pipeline.formats.entry import Entry
from pipeline.grading.ladders import rate
from pipeline.kernel import search
from pipeline.solvers.settling import settle
from pipeline.solvers.stopping import interruptibly
from pipeline.solvers.tally import status_of
from pipeline.sudoku.catalog import box_shapes, variant_named
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant
from pipeline.text.series import series

# Enough 9x9 puzzles to fill the lanes, and so few 25x25 ones that answers keep coming.
_BATCH_WORK = 2048 * 81**2
_GLANCE = 2000  # Guesses spent on each reading that the user did not ask for.


@dataclass(slots=True)
class Answer:
    entry: Entry
    status: str = "invalid"
    error: str | None = None
    note: str | None = None
    witnesses: Sequence[str] = ()
    """Its solution, or two that differ."""
    count: int = 0
    count_exact: bool = True
    grade: dict[str, Any] | None = None
    """The bank's grade columns."""

    @property
    def puzzle(self) -> Puzzle:
        """For an answer that is not about an unreadable entry."""
        assert self.entry.puzzle
        return self.entry.puzzle


def judge(entries: Iterable[Entry], limit: int = 2, grade: bool = False) -> Iterator[list[Answer]]:
    """Count up to `limit` solutions of each puzzle, and grade the unique ones if asked."""
    for batch in _batches(entries):
        yield interruptibly(partial(_judge_batch, batch, limit, grade))


def _judge_batch(batch: list[Entry], limit: int, grade: bool) -> list[Answer]:
    answers = [Answer(entry, "invalid", entry.error, entry.note) for entry in batch]
    by_variant: dict[Variant, list[Answer]] = defaultdict(list)
    readable = (answer for answer in answers if answer.entry.puzzle)
    for variant, run in groupby(readable, attrgetter("entry.puzzle.variant")):
        by_variant[variant] += run
    for variant, alike in by_variant.items():
        _solve(variant, alike, limit)
        _try_other_readings(variant, [each for each in alike if each.entry.assumed])
        if grade:
            _grade(variant, [each for each in alike if each.status == "unique"])
    return answers


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    work = 0
    try:
        for entry in entries:
            batch.append(entry)
            work += max(len(entry.puzzle.clues) if entry.puzzle else 0, 81) ** 2
            if work >= _BATCH_WORK:
                yield batch
                batch, work = [], 0
    except RequestError:
        yield batch  # What was read before the file broke off still gets its answer.
        raise
    yield batch


def _batch_of(variant: Variant, answers: list[Answer]) -> Puzzles:
    return Puzzles.of(variant, list(map(attrgetter("entry.puzzle"), answers)))


def _solve(variant: Variant, answers: list[Answer], limit: int) -> None:
    puzzles = _batch_of(variant, answers)
    found = settle(puzzles, limit)
    facts = zip(
        found.counts.tolist(), found.decided.tolist(), puzzles.texts(found.first), strict=True
    )
    for row, (answer, (count, decided, first)) in enumerate(zip(answers, facts, strict=True)):
        answer.status = status_of(count, decided)
        answer.count, answer.count_exact = count, decided and count < limit
        entry = answer.entry
        if answer.status == "unique":
            answer.witnesses = (first,)
        elif answer.status == "multiple":
            answer.witnesses = first, *puzzles.texts(found.second[row : row + 1])
            cell = int(np.argmax(found.first[row] != found.second[row]))
            one, other = sorted(int(grids[row, cell]) - 1 for grids in found[2:])
            labels = entry.symbols.labels
            answer.error = (
                f"It has several solutions: {variant.cell_name(cell)} can be {labels[one]} or "
                f"{labels[other]}. A clue may be missing."
            )
        elif answer.status == "undecided":
            answer.error = "The search gave up before it could tell how many solutions there are."
        elif clashes := answer.puzzle.name_clashes(entry.symbols):
            answer.status, answer.error = "invalid", clashes
        else:
            what = series(["clue", *dict.fromkeys(m.noun for m in answer.puzzle.marks)], "or")
            answer.error = f"It has no solution, though no two clues clash. A {what} may be wrong."


def _try_other_readings(variant: Variant, answers: list[Answer]) -> None:
    """Length gives neither the shape of the boxes nor further rules: say if others make sense."""
    for other, adds_units in _other_readings(variant):
        doubted = [a for a in answers if not a.note and (a.status == "multiple" or not adds_units)]
        if not doubted:
            continue
        puzzles = _batch_of(other, doubted)
        found = search(puzzles, budget=_GLANCE)
        for row in np.flatnonzero((found.counts == 1) & found.decided):
            answer = doubted[row]
            if answer.status != "unique":
                answer.note = (
                    f"As {other.name} it has one solution: try {option('variant', other.name)}."
                )
            elif puzzles.texts(found.first[row : row + 1]) != list(answer.witnesses):
                answer.note = (
                    f"Read as {variant.name}. As {other.name} it has another solution; "
                    f"{option('variant')} settles it."
                )


@lru_cache(maxsize=32)
def _other_readings(variant: Variant) -> list[tuple[Variant, bool]]:
    """Each keeps the board, the regions and the rules for marks."""
    endings = {f"{width}x{height}": False for width, height in box_shapes(variant.size)[1:]}
    endings |= dict.fromkeys(("diagonal", "windoku", "composite", "windoku-diagonal"), True)
    readings = []
    for ending, adds_units in endings.items():
        with suppress(RequestError):
            readings.append((variant_named(f"{variant.name}-{ending}"), adds_units))
    return readings


def _grade(variant: Variant, answers: list[Answer]) -> None:
    if not answers:
        return
    columns = rate(_batch_of(variant, answers)).columns()
    rows = zip(*(column.to_pylist() for column in columns.values()), strict=True)
    for answer, row in zip(answers, rows, strict=True):
        answer.grade = dict(zip(columns, row, strict=True))
