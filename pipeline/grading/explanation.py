"""A solve that a person can follow, step by step."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.errors import RequestError, suggestion
from pipeline.grading.bands import band_of
from pipeline.grading.ladders import ladder_of, techniques_by_name
from pipeline.grading.wording import Wording
from pipeline.kernel import Grades
from pipeline.kernel.moves import Move, find_moves, solve_moves
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols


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


def _steps(puzzle: Puzzle, moves: list[Move], symbols: Symbols) -> tuple[Step, ...]:
    labels = symbols.for_size(puzzle.variant.size)
    wording, techniques = Wording(puzzle.rules, labels), techniques_by_name(puzzle.variant)
    return tuple(
        Step(
            technique=move.technique,
            rating=move.tenths / 10,
            placements=tuple(Candidate(cell, labels[symbol]) for cell, symbol in move.placements),
            eliminations=tuple(Candidate(cell, labels[x]) for cell, x in sorted(move.strikes)),
            cells=tuple(
                dict.fromkeys(
                    move.cells
                    + move.helper_cells
                    + [link.cell for chain in move.chains for link in chain]
                )
            ),
            outcome=wording.outcome(move),
            reason=techniques[move.technique].reason(wording, move),
            wave=move.wave,
        )
        for move in moves
    )
