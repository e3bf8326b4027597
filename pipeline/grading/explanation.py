"""A solve that a person can follow, step by step."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from pipeline.grading.bands import band_of
from pipeline.grading.names import EXPLAINER_LADDER, ladder_named
from pipeline.grading.pattern import (
    Candidate,
    Link,
    Pattern,
    candidate_records,
    link_record,
    pattern_record,
)
from pipeline.grading.techniques import Technique
from pipeline.grading.tracing import trace
from pipeline.grading.wording import Wording
from pipeline.kernel import Grades, rate
from pipeline.kernel.moves import Move, solve_moves
from pipeline.sudoku.candidate_grid import CandidateGrid
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant

_SINGLES = (Wording.last_cell, Wording.hidden_single, Wording.naked_single)


class _Traceable:
    """Lets a `Step` work out its pattern and links only when they are first asked for."""

    __slots__ = ("_place", "_tracer")  # Slots, so that `vars` does not show them.


@dataclass(frozen=True)
class Step(_Traceable):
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
    """Steps with the same wave number were all available at the same moment."""
    pattern: Pattern = field(default_factory=Pattern, repr=False)
    """The cells, candidates and units that the step rests on, each with its role."""
    links: tuple[Link, ...] = field(default_factory=tuple, repr=False)

    def __str__(self) -> str:
        head = f"{self.outcome} ({self.technique}, {self.rating:.1f})."
        if "\n" in self.reason:
            return f"{head}\n{textwrap.indent(self.reason, '  ')}"
        return f"{head} {self.reason}"

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    if not TYPE_CHECKING:
        # The patterns of a solve take ten times as long as the rest, so they wait to be asked for.
        def __getattr__(self, name):
            if name not in ("pattern", "links"):
                raise AttributeError(f"'Step' object has no attribute {name!r}")
            return self._tracer.traces[self._place][name == "links"]


@dataclass(frozen=True)
class Explanation:
    """The steps of a puzzle's solve, with the puzzle's grade."""

    steps: tuple[Step, ...]
    grades: Grades = field(repr=False, compare=False)
    """The puzzle's grade, as a batch of one. It is Explainer's, whichever ladder gave the steps."""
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
    puzzle: Puzzle, symbols: Symbols = STANDARD, ladder: str = EXPLAINER_LADDER
) -> Explanation:
    """Solves a unique puzzle step by step. Explainer's ladder gives the steps behind its rating."""
    variant = puzzle.variant
    name, kernel_ladder, techniques = ladder_named(variant, ladder)
    grades, moves = solve_moves(puzzle, kernel_ladder)
    solved = bool(grades.exact[0])
    if name != EXPLAINER_LADDER:
        grades = rate(Puzzles.of(variant, [puzzle]), ladder_named(variant).ladder)
    labels = symbols.for_size(variant.size)
    wording, singles = Wording(puzzle.rules, labels), _worded_singles(variant, labels, name)
    tracer, steps = _Tracer(puzzle, moves, techniques, labels), []
    for place, move in enumerate(moves):
        if not (said := singles.get(key := _key_of(move))):
            said = _worded(move, techniques[move.technique], wording)
            if techniques[move.technique].reason in _SINGLES:
                singles[key] = said
        steps.append(step := object.__new__(Step))
        step.__dict__.update(said, wave=move.wave)
        object.__setattr__(step, "_tracer", tracer)
        object.__setattr__(step, "_place", place)
    return Explanation(tuple(steps), grades, solved)


@lru_cache(maxsize=8)
def _worded_singles(
    variant: Variant, labels: tuple[str, ...], ladder: str
) -> dict[tuple[object, ...], dict[str, Any]]:
    """A cache of singles in words. Most steps are singles, and read alike in every puzzle."""
    return {}


def _key_of(move: Move) -> tuple[object, ...]:
    return move.technique, *move.placements, *move.units


@dataclass(frozen=True)
class _Tracer:
    """Works out the patterns and links of all the steps of one solve, on first use."""

    puzzle: Puzzle
    moves: list[Move]
    techniques: Mapping[str, Technique]
    labels: tuple[str, ...]

    @cached_property
    def traces(self) -> list[tuple[Pattern, tuple[Link, ...]]]:
        found = _with_grids(self.moves, CandidateGrid(self.puzzle))
        return [trace(m, self.techniques[m.technique], grid, self.labels) for m, grid in found]


def _with_grids(moves: Iterable[Move], grid: CandidateGrid) -> Iterator[tuple[Move, CandidateGrid]]:
    """Each move of a solve, with the grid that it was found in. The next move changes that grid."""
    for _, wave in groupby(moves, attrgetter("wave")):
        # Moves that were found together may strike from each other's patterns.
        at_first = grid.copy()
        for move in wave:
            yield move, at_first if move.strikes or move.cells[1:] else grid
            for cell, symbol in move.strikes:
                grid.strike(cell, symbol)
            for cell, symbol in move.placements:
                grid.place(cell, symbol)


def step_record(step: Step, variant: Variant, with_pattern: bool = False) -> dict[str, Any]:
    """A step as plain data, for `explain --json` and data sets. `hint --json` adds its pattern."""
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
    """Gives the solves of many puzzles of one variant, each as a JSON list of `step_record`s."""

    def __init__(self, variant: Variant, symbols: Symbols) -> None:
        self._labels = symbols.for_size(variant.size)
        _, self._ladder, self._techniques = ladder_named(variant)
        self._singles: dict[tuple[object, ...], str] = {}

    def __call__(self, puzzle: Puzzle) -> str:
        wording, steps = Wording(puzzle.rules, self._labels), []
        for move in solve_moves(puzzle, self._ladder)[1]:
            if not (text := self._singles.get(key := _key_of(move))):
                technique = self._techniques[move.technique]
                record = step_record(Step(**_worded(move, technique, wording)), puzzle.variant)
                text = json.dumps(record, separators=(",", ":"))
                if technique.reason in _SINGLES:
                    self._singles[key] = text
            steps.append(text)
        return f"[{','.join(steps)}]"


def step_of(move: Move, technique: Technique, wording: Wording, grid: CandidateGrid) -> Step:
    """The step for one of the kernel's moves. `grid` is the grid in which the move was found."""
    pattern, links = trace(move, technique, grid, wording.labels)
    return Step(**_worded(move, technique, wording), pattern=pattern, links=links)


def _worded(move: Move, technique: Technique, wording: Wording) -> dict[str, Any]:
    """The fields of a move's `Step`, except for the pattern and the links."""
    labels, links = wording.labels, [link.cell for chain in move.chains for link in chain]
    return {
        "technique": move.technique,
        "rating": move.tenths / 10,
        "placements": tuple(Candidate(cell, labels[symbol]) for cell, symbol in move.placements),
        "eliminations": tuple(Candidate(cell, labels[x]) for cell, x in sorted(move.strikes)),
        "cells": tuple(dict.fromkeys(move.cells + move.helper_cells + links)),
        "outcome": wording.outcome(move),
        "reason": technique.reason(wording, move),
        "wave": move.wave,
    }
