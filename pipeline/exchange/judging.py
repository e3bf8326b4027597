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
from pipeline.grading.ladders import can_nest, rate
from pipeline.kernel import search
from pipeline.solvers import sat
from pipeline.solvers.settling import settle
from pipeline.solvers.stopping import interruptibly
from pipeline.solvers.tally import status_of
from pipeline.sudoku.board import ALPHABET, BLANK
from pipeline.sudoku.catalog import box_shapes, variant_named
from pipeline.sudoku.position import Position
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant
from pipeline.text.series import series

# Enough 9x9 puzzles to fill the lanes, and so few 25x25 ones that answers keep coming.
_BATCH_WORK = 2048 * 81**2
_GAVE_UP = "The search gave up before it could tell how many solutions there are."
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

    def add_note(self, note: str) -> None:
        self.note = f"{self.note} {note}" if self.note else note

    @property
    def puzzle(self) -> Puzzle:
        """For an answer that is not about an unreadable entry."""
        assert self.entry.puzzle
        return self.entry.puzzle


def judge(
    entries: Iterable[Entry], limit: int = 2, grade: bool = False, by_clues: bool = False
) -> Iterator[list[Answer]]:
    """Count up to `limit` solutions of each puzzle, and grade the unique ones if asked.

    Grades and steps start from the clues alone. So with `grade` or `by_clues`, a position's placed
    digits and candidates can spoil its solution, but not choose one among several.
    """
    for batch in _batches(entries):
        answers = interruptibly(partial(_judge_batch, batch, limit, grade, grade or by_clues))
        yield from _deepened(answers) if grade else [answers]


def _deepened(answers: list[Answer]) -> Iterator[list[Answer]]:
    """Nested chains can take seconds, so no answer waits for those of a later puzzle."""
    given = 0
    for place, answer in enumerate(answers):
        if answer.grade and not answer.grade["rating_exact"] and can_nest(answer.puzzle.variant):
            yield answers[given:place]
            given = place
            interruptibly(partial(_grade, answer.puzzle.variant, [answer], nested=True))
    yield answers[given:]


def _judge_batch(batch: list[Entry], limit: int, grade: bool, by_clues: bool) -> list[Answer]:
    answers = [Answer(entry, "invalid", entry.error, entry.note) for entry in batch]
    by_variant: dict[Variant, list[Answer]] = defaultdict(list)
    readable = (answer for answer in answers if answer.entry.puzzle)
    for variant, run in groupby(readable, attrgetter("entry.puzzle.variant")):
        by_variant[variant] += run
    for variant, alike in by_variant.items():
        _solve(variant, alike, limit)
        _try_other_readings(variant, [each for each in alike if each.entry.assumed])
        for answer in alike:
            if answer.entry.position:
                _play(answer, answer.entry.position, limit, by_clues)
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
            _show_several(answer, first, *puzzles.texts(found.second[row : row + 1]))
        elif answer.status == "undecided":
            answer.error = _GAVE_UP
        elif clashes := answer.puzzle.name_clashes(entry.symbols):
            answer.status, answer.error = "invalid", clashes
        else:
            what = series(["clue", *dict.fromkeys(m.noun for m in answer.puzzle.marks)], "or")
            answer.error = f"It has no solution, though no two clues clash. A {what} may be wrong."


def _show_several(answer: Answer, first: str, second: str) -> None:
    cell = next(cell for cell, symbol in enumerate(first) if symbol != second[cell])
    one, other = (_label(answer, symbol) for symbol in sorted((first[cell], second[cell])))
    answer.witnesses = first, second
    answer.error = (
        f"It has several solutions: {answer.puzzle.variant.cell_name(cell)} can be {one} or "
        f"{other}. A clue may be missing."
    )


def _label(answer: Answer, symbol: str) -> str:
    return answer.entry.symbols.labels[ALPHABET.index(symbol)]


def _play(answer: Answer, position: Position, limit: int, by_clues: bool) -> None:
    """From the answer for the clues alone to that for the position."""
    if answer.status == "unique":
        (solution,) = answer.witnesses
        if (cell := next(position.mistakes(solution), None)) is not None:
            name, due = answer.puzzle.variant.cell_name(cell), _label(answer, solution[cell])
            is_open = position.placed[cell] == BLANK
            how = (
                "is struck"
                if is_open
                else f"is not the {_label(answer, position.placed[cell])} placed"
            )
            _spoil(answer, f"Its clues have one, whose {due} at {name} {how} there.")
    elif answer.status == "multiple" and by_clues:
        answer.add_note("That is by its clues alone, from which grades and steps start.")
    elif answer.status == "multiple":
        _narrow(answer, position, limit)


def _spoil(answer: Answer, cause: str) -> None:
    answer.status, answer.witnesses, answer.count, answer.count_exact = "none", (), 0, True
    answer.error = f"The position has no solution. {cause}"


def _narrow(answer: Answer, position: Position, limit: int) -> None:
    """Where the clues leave several solutions, the rest of the position may leave fewer."""
    filled = position.filled
    if clashes := filled.name_clashes(answer.entry.symbols):
        return _spoil(answer, clashes)
    found, decided, witnesses = sat.search(position.rules, list(filled.values), limit)
    grids = list(map(filled.variant.board.text_of, witnesses))
    answer.status, answer.witnesses, answer.error = status_of(found, decided), grids, None
    answer.count, answer.count_exact = found, decided and found < limit
    if answer.status == "unique":
        answer.add_note("Its clues alone have several solutions; the position has one.")
    elif answer.status == "multiple":
        _show_several(answer, *grids)
    elif answer.status == "none":
        _spoil(answer, "Its clues have several, and each loses a placed digit or a candidate.")
    else:
        answer.error = _GAVE_UP
    return None


def _try_other_readings(variant: Variant, answers: list[Answer]) -> None:
    """Length gives neither the shape of the boxes nor further rules: say if others make sense."""
    for other, adds_units in _other_readings(variant):
        unsettled = (each for each in answers if each.status == "multiple" or not adds_units)
        doubted = [each for each in unsettled if each.note == each.entry.note]
        if not doubted:
            continue
        puzzles = _batch_of(other, doubted)
        found = search(puzzles, budget=_GLANCE)
        for row in np.flatnonzero((found.counts == 1) & found.decided):
            answer = doubted[row]
            if answer.status != "unique":
                answer.add_note(
                    f"As {other.name} it has one solution: try {option('variant', other.name)}."
                )
            elif puzzles.texts(found.first[row : row + 1]) != list(answer.witnesses):
                answer.add_note(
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


def _grade(variant: Variant, answers: list[Answer], nested: bool = False) -> None:
    if not answers:
        return
    columns = rate(_batch_of(variant, answers), nested=nested).columns()
    rows = zip(*(column.to_pylist() for column in columns.values()), strict=True)
    for answer, row in zip(answers, rows, strict=True):
        answer.grade = dict(zip(columns, row, strict=True))
