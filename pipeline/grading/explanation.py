"""A solve that a person can follow, step by step."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, repeat
from operator import attrgetter
from typing import Any

from pipeline.errors import RequestError, suggestion
from pipeline.grading.bands import band_of
from pipeline.grading.pattern import (
    Candidate,
    Link,
    Pattern,
    candidate_records,
    link_record,
    pattern_record,
)
from pipeline.grading.repertoire import EXPLAINER_LADDER, repertoire_of
from pipeline.grading.techniques import Technique
from pipeline.grading.tracing import trace
from pipeline.grading.wording import Wording
from pipeline.kernel import Grades, rate
from pipeline.kernel.moves import Move, find_moves, solve_moves
from pipeline.sudoku.pencilling import Pencilling
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant

_SINGLES = (Wording.last_cell, Wording.hidden_single, Wording.naked_single)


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
    pattern: Pattern = field(default=Pattern(), repr=False)
    """The cells, candidates and units that it rests on, each with its role."""
    links: tuple[Link, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        head = f"{self.outcome} ({self.technique}, {self.rating:.1f})."
        if "\n" in self.reason:
            return f"{head}\n{textwrap.indent(self.reason, '  ')}"
        return f"{head} {self.reason}"


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    grades: Grades = field(repr=False, compare=False)
    """The puzzle's grade, as a batch of one from `rate`. It is Explainer's on any ladder."""
    solved: bool = True
    """Whether the steps reach the solution."""

    @property
    def rating(self) -> float:
        return float(self.grades.rating[0])

    @property
    def exact(self) -> bool:
        """False where Explainer's steps stop short, and the rating is a lower bound."""
        return bool(self.grades.exact[0])

    @property
    def difficulty(self) -> str | None:
        return band_of(self.rating, self.exact)

    @property
    def effort(self) -> float:
        return float(self.grades.effort[0])


def explain(
    puzzle: Puzzle,
    symbols: Symbols = STANDARD,
    ladder: str = EXPLAINER_LADDER,
    traced: bool = False,
) -> Explanation:
    """A solve of a puzzle that has one solution. On Explainer's ladder it is behind the rating.

    `traced` steps have their patterns and links, which doubles the time of an easy solve.
    """
    variant = puzzle.variant
    repertoire, explainers = repertoire_of(variant, ladder), repertoire_of(variant)
    grades, moves = solve_moves(puzzle, repertoire.ladder)
    solved = bool(grades.exact[0])
    if repertoire.name != explainers.name:
        grades = rate(Puzzles.of(variant, [puzzle]), explainers.ladder)
    wording = Wording(puzzle.rules, symbols.for_size(variant.size))
    found = _with_grids(moves, Pencilling(puzzle)) if traced else zip(moves, repeat(None))
    steps = (
        step_of(move, repertoire.techniques[move.technique], wording, grid) for move, grid in found
    )
    return Explanation(tuple(steps), grades, solved)


def _with_grids(moves: Iterable[Move], grid: Pencilling) -> Iterator[tuple[Move, Pencilling]]:
    """Each move of a solve, with a grid that shows its pattern until the next is asked for."""
    for _, wave in groupby(moves, attrgetter("wave")):
        # Moves that were found together may strike from each other's patterns.
        at_first = grid.copy()
        for move in wave:
            yield move, at_first if move.strikes or move.cells[1:] else grid
            for cell, symbol in move.strikes:
                grid.strike(cell, symbol)
            for cell, symbol in move.placements:
                grid.place(cell, symbol)


def find_steps(
    puzzle: Puzzle, technique: str, without: Iterable[tuple[int, str]] = ()
) -> tuple[Step, ...]:
    """What one of Explainer's techniques finds now, even if an easier one works too.

    `without` lists candidates that have gone although no clue rules them out. From unique
    rectangles up, quads and jellyfish apart, only the easiest step of the technique's rung comes
    back, which may belong to another technique of that rung.
    """
    _, ladder, techniques = repertoire_of(puzzle.variant)
    if technique not in ladder.names:
        hint = suggestion(technique, ladder.names)
        raise RequestError(f"There is no technique {technique!r}.{hint}")
    grid = Pencilling(puzzle)
    for cell, symbol in without:
        grid.strike(cell, puzzle.variant.symbols.index(symbol))
    wording = Wording(grid.rules, STANDARD.for_size(puzzle.variant.size))
    moves = find_moves(puzzle, ladder, technique, grid.struck())
    return tuple(step_of(move, techniques[move.technique], wording, grid) for move in moves)


def step_record(step: Step, variant: Variant, with_pattern: bool = False) -> dict[str, Any]:
    """As `explain --json` and data sets have it or, with its pattern, as `hint --json` does."""
    record = {
        "technique": step.technique,
        "rating": step.rating,
        "cells": [variant.cell_name(cell) for cell in step.cells],
        "placements": candidate_records(step.placements, variant),
        "eliminations": candidate_records(step.eliminations, variant),
        "reason": step.reason,
    }
    if with_pattern:
        record["pattern"] = pattern_record(step.pattern, variant)
        record["links"] = [link_record(link, variant) for link in step.links]
    return record


class JsonSolves:
    """Gives the solves of many puzzles of one variant, each as a JSON list of `step_record`s.

    Most steps are singles, which read the same in every puzzle, so each is worded only once.
    """

    def __init__(self, variant: Variant, symbols: Symbols) -> None:
        self._labels = symbols.for_size(variant.size)
        _, self._ladder, self._techniques = repertoire_of(variant)
        self._singles: dict[tuple[object, ...], str] = {}

    def __call__(self, puzzle: Puzzle) -> str:
        wording, steps = Wording(puzzle.rules, self._labels), []
        for move in solve_moves(puzzle, self._ladder)[1]:
            key = (move.technique, *move.placements, *move.units)
            if not (text := self._singles.get(key)):
                technique = self._techniques[move.technique]
                record = step_record(step_of(move, technique, wording), puzzle.variant)
                text = json.dumps(record, separators=(",", ":"))
                if technique.reason in _SINGLES:
                    self._singles[key] = text
            steps.append(text)
        return f"[{','.join(steps)}]"


def step_of(
    move: Move, technique: Technique, wording: Wording, grid: Pencilling | None = None
) -> Step:
    """It has its pattern and links if the grid in which the move was found is given."""
    labels, links = wording.labels, [link.cell for chain in move.chains for link in chain]
    pattern, its_links = trace(move, technique, grid, labels) if grid else (Pattern(), ())
    return Step(
        technique=move.technique,
        rating=move.tenths / 10,
        placements=tuple(Candidate(cell, labels[symbol]) for cell, symbol in move.placements),
        eliminations=tuple(Candidate(cell, labels[x]) for cell, x in sorted(move.strikes)),
        cells=tuple(dict.fromkeys(move.cells + move.helper_cells + links)),
        outcome=wording.outcome(move),
        reason=technique.reason(wording, move),
        wave=move.wave,
        pattern=pattern,
        links=its_links,
    )
