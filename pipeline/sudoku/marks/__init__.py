"""The kinds of mark, a module for each, and the rules that bring them."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from pipeline.errors import RequestError
from pipeline.sudoku.board import Board
from pipeline.sudoku.marks.cage import Cage
from pipeline.sudoku.marks.mark import Mark

__all__ = ["MARKS", "RULES", "Cage", "Mark", "checked_marks", "mark_of", "words_for"]

MARKS_PER_CELL = 4  # The most that a puzzle can have, on average.


class Rule(NamedTuple):
    """What a word in a variant's name adds to its units."""

    marks: tuple[type[Mark], ...]
    largest_size: int
    summary: str


RULES = {"killer": Rule((Cage,), 16, "Cages of different symbols, each with its sum")}
MARKS = {kind.type: kind for rule in RULES.values() for kind in rule.marks}


def words_for(marks: Iterable[Mark]) -> tuple[str, ...]:
    """The rules that a puzzle with these marks must have, in the order of a variant's name."""
    kinds = {type(mark) for mark in marks}
    return tuple(word for word, rule in sorted(RULES.items()) if kinds.intersection(rule.marks))


def mark_of(record: Mapping[str, Any] | Mark) -> Mark:
    """From its `type`, `cells` and `value`, which may have come from anywhere."""
    if isinstance(record, Mark):
        record = record.record()
    if not isinstance(record, Mapping) or not isinstance(record.get("cells"), Iterable):
        raise RequestError(
            'A mark is not of the form {"type": "cage", "cells": [0, 1], "value": 3}. Correct it.'
        )
    if (kind := MARKS.get(str(record.get("type")))) is None:
        raise RequestError(
            f"There is no mark of the type {str(record.get('type'))[:40]!r}. "
            f"The types are: {', '.join(MARKS)}."
        )
    if "value" not in record and (others := record.keys() - {"type", "cells"}):
        raise RequestError(
            f"A {kind.type} has {min(map(str, others))[:20]!r} and no `value`. "
            "Give its number as `value`, or null."
        )
    cells, value = list(record["cells"]), record.get("value")
    for number in cells if value is None else (*cells, value):
        if not isinstance(number, Integral) or isinstance(number, bool):
            raise RequestError(
                f"A {kind.type} has {str(number)[:20]!r} among its cells or as its value. "
                "Give whole numbers, with cells counted from 0, row by row."
            )
    numbers = map(int, cells if kind.is_ordered else sorted(cells))
    return kind(tuple(numbers), None if value is None else int(value))


def checked_marks(records: Iterable[Mapping[str, Any] | Mark], board: Board) -> tuple[Mark, ...]:
    """A user's marks. Raises RequestError, naming one that no solution could satisfy."""
    marks = tuple(map(mark_of, records))
    if len(marks) > (most := MARKS_PER_CELL * len(board.cells)):
        raise RequestError(f"The puzzle has {len(marks):,} marks; remove some to leave {most:,}.")
    for number, mark in enumerate(marks, 1):
        if fault := _misplaced(mark, board) or mark.fault(board.size):
            raise RequestError(f"Mark {number}, {mark.name(board)}, {fault}. Correct it.")
    return marks


def _misplaced(mark: Mark, board: Board) -> str | None:
    if outside := [cell for cell in mark.cells if cell not in board]:
        return f"runs off the board: there is no cell {outside[0]}, counted from 0 row by row"
    if len(set(mark.cells)) < len(mark.cells):
        return "has a cell twice"
    return None if mark.cells else "has no cells"
