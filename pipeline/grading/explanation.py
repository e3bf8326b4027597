"""A solve that a person can follow, step by step."""

import json
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pipeline.errors import RequestError, suggestion
from pipeline.grading.bands import band_of
from pipeline.grading.ladders import ladder_of, techniques_by_name
from pipeline.grading.techniques import Technique
from pipeline.grading.wording import Wording
from pipeline.kernel import Grades
from pipeline.kernel.moves import Move, find_moves, solve_moves
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant

_SINGLES = (Wording.last_cell, Wording.hidden_single, Wording.naked_single)


class Candidate(NamedTuple):
    cell: int
    """Row by row from 0; `Variant.cell_name` gives its name."""
    symbol: str
    """In the symbols that were asked for."""


@dataclass(frozen=True)
class Step:
    """One deduction. It either places a symbol or removes candidates."""

    technique: str
    rating: float
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    cells: tuple[int, ...]
    """The cells of the pattern, or along the chains."""
    outcome: str
    """The placements or eliminations in words."""
    reason: str
    """A sentence or two; a chain takes a line for each link."""
    wave: int
    """Steps with the same number were all open at the same moment."""

    def __str__(self) -> str:
        head = f"{self.outcome} ({self.technique}, {self.rating:.1f})."
        if "\n" in self.reason:
            return f"{head}\n{textwrap.indent(self.reason, '  ')}"
        return f"{head} {self.reason}"


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    grades: Grades = field(repr=False, compare=False)
    """The puzzle's grade, as a batch of one from `rate`."""

    @property
    def rating(self) -> float:
        return float(self.grades.rating[0])

    @property
    def exact(self) -> bool:
        """False where the steps stop short of the solution, and the rating is a lower bound."""
        return bool(self.grades.exact[0])

    @property
    def difficulty(self) -> str | None:
        return band_of(self.rating, self.exact)

    @property
    def effort(self) -> float:
        return float(self.grades.effort[0])


def explain(puzzle: Puzzle, symbols: Symbols = STANDARD) -> Explanation:
    """The solve behind the rating of a puzzle that has one solution."""
    grades, moves = solve_moves(puzzle, ladder_of(puzzle.variant))
    return Explanation(_steps(puzzle, moves, symbols), grades)


def find_steps(
    puzzle: Puzzle, technique: str, without: Iterable[tuple[int, str]] = ()
) -> tuple[Step, ...]:
    """What one technique finds now, even if an easier one works too.

    `without` lists candidates that have gone although no clue rules them out. From unique
    rectangles up, quads and jellyfish apart, only the easiest step of the technique's rung comes
    back, which may belong to another technique of that rung.
    """
    ladder = ladder_of(puzzle.variant)
    if technique not in ladder.names:
        hint = suggestion(technique, ladder.names)
        raise RequestError(f"There is no technique {technique!r}.{hint}")
    struck = [(cell, puzzle.variant.symbols.find(symbol)) for cell, symbol in without]
    return _steps(puzzle, find_moves(puzzle, ladder, technique, struck), STANDARD)


def step_record(step: Step, variant: Variant) -> dict[str, Any]:
    """As `explain --json` and data sets have it."""
    placements, eliminations = (
        [{"cell": variant.cell_name(cell), "symbol": symbol} for cell, symbol in candidates]
        for candidates in (step.placements, step.eliminations)
    )
    return {
        "technique": step.technique,
        "rating": step.rating,
        "cells": [variant.cell_name(cell) for cell in step.cells],
        "placements": placements,
        "eliminations": eliminations,
        "reason": step.reason,
    }


class JsonSolves:
    """Gives the solves of many puzzles of one variant, each as a JSON list of `step_record`s.

    Most steps are singles, which read the same in every puzzle, so each is worded only once.
    """

    def __init__(self, variant: Variant, symbols: Symbols) -> None:
        self._labels = symbols.for_size(variant.size)
        self._ladder, self._techniques = ladder_of(variant), techniques_by_name(variant)
        self._singles: dict[tuple[object, ...], str] = {}

    def __call__(self, puzzle: Puzzle) -> str:
        wording, steps = Wording(puzzle.rules, self._labels), []
        for move in solve_moves(puzzle, self._ladder)[1]:
            key = (move.technique, *move.placements, *move.units)
            if not (text := self._singles.get(key)):
                technique = self._techniques[move.technique]
                record = step_record(_step(move, technique, wording), puzzle.variant)
                text = json.dumps(record, separators=(",", ":"))
                if technique.reason in _SINGLES:
                    self._singles[key] = text
            steps.append(text)
        return f"[{','.join(steps)}]"


def _steps(puzzle: Puzzle, moves: list[Move], symbols: Symbols) -> tuple[Step, ...]:
    wording = Wording(puzzle.rules, symbols.for_size(puzzle.variant.size))
    techniques = techniques_by_name(puzzle.variant)
    return tuple(_step(move, techniques[move.technique], wording) for move in moves)


def _step(move: Move, technique: Technique, wording: Wording) -> Step:
    labels, links = wording.labels, [link.cell for chain in move.chains for link in chain]
    return Step(
        technique=move.technique,
        rating=move.tenths / 10,
        placements=tuple(Candidate(cell, labels[symbol]) for cell, symbol in move.placements),
        eliminations=tuple(Candidate(cell, labels[x]) for cell, x in sorted(move.strikes)),
        cells=tuple(dict.fromkeys(move.cells + move.helper_cells + links)),
        outcome=wording.outcome(move),
        reason=technique.reason(wording, move),
        wave=move.wave,
    )
