"""Attempts at new puzzles: fill a grid, dig, cut or mark it, and steer that toward an aim."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.kernel import _native
from pipeline.kernel.grid_shuffles import shuffle_groups
from pipeline.kernel.ladder import Ladder
from pipeline.kernel.levels import vector_level
from pipeline.kernel.rating import NO_CEILING, Grades
from pipeline.kernel.rules import native_rules, numbered
from pipeline.sudoku.board import Board, Cells, Place
from pipeline.sudoku.mark_arrays import MarkArray, from_marks, renumbered
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.puzzles import Grids, Puzzles, on_board
from pipeline.sudoku.symmetry import DEFAULT_SYMMETRY, images, orbits
from pipeline.sudoku.variant import Variant

ENGINE_VERSION = 2
"""Raised whenever a seed would give other rows."""

# An attempt steers for about this many nanoseconds a cell, counted in steps.
ALLOWANCE_PER_CELL = 300_000

_OFF = -1
_CLOCKWISE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


class Cages(NamedTuple):
    """How a killer is cut."""

    smallest: int
    largest: int
    growth: int
    """The chance, in percent, that a cage takes one more cell."""


NO_CAGES = Cages(0, 0, 0)


class Placing(NamedTuple):
    """How the marks of one rule are laid on a solution."""

    kinds: tuple[type[Mark], ...]
    amount: int = 0
    """The most marks on sites; or the most cells on lines."""
    sites: tuple[tuple[Cells, Place | None], ...] = ()
    """Cells that a mark can have, and its place outside the board. With none, lines or cages."""
    lengths: tuple[int, int] = (0, 0)
    is_within_boxes: bool = False
    is_pruned: bool = True


class MarkAim(NamedTuple):
    """How a puzzle with bans, or with marks other than a killer's, is made."""

    placings: tuple[Placing, ...]
    tightening: int
    """Changes to try, for marks that need fewer clues."""
    usual_clues: tuple[int, int]
    """Clues come back up to a number in this range."""


Span = tuple[float, float]  # Both ends are included.
OPEN: Span = (0, math.inf)


class Goal(NamedTuple):
    """What an attempt steers toward, within its aim. It settles for less if it must."""

    rating: Span = OPEN
    clues: Span = OPEN
    effort: Span = OPEN
    patience: float = 1
    """Its part of the usual allowance."""
    few_enough_clues: int = 0
    """From here down, digging stops as soon as the goal is met."""
    fills_units: bool = False
    """Digging leaves a clue in every unit."""


class LessonAim(NamedTuple):
    """The technique is the hardest step, none that is barred is used, and the rivals get stuck."""

    technique: str
    barred: tuple[str, ...]
    rivals: tuple[str, ...]


class Course(NamedTuple):
    """On another ladder, the allowed techniques finish the puzzle and use each required one."""

    ladder: Ladder
    allowed: tuple[str, ...]
    required: tuple[str, ...]


@dataclass(frozen=True)
class Aim:
    """What a puzzle must be like."""

    symmetry: str = DEFAULT_SYMMETRY
    rating: Span = OPEN
    clues: Span = OPEN
    effort: Span = OPEN
    require: tuple[str, ...] = ()
    lesson: LessonAim | None = None
    minimal: bool = False
    pattern: Cells = ()
    cages: Cages = NO_CAGES
    marks: MarkAim | None = None
    patience: float = 1
    """Its part of the usual allowance."""
    goals: tuple[Goal, ...] = ()
    """The attempts share these evenly."""
    walks: bool = False
    """To other solutions, where digging one would seldom do. For grids with units alone."""
    course: Course | None = None
    climb_guesses: int = 20
    """The most that may go into proving that a clue can go, where logic does not show it."""
    rated: bool = True
    """False only to time the digger alone."""

    def as_goal(self) -> Goal:
        return Goal(self.rating, self.clues, self.effort, self.patience)


class Attempts(NamedTuple):
    """One entry for each attempt. Where the aim was missed, the puzzle is the nearest, or blank."""

    met_aim: NDArray[np.bool_]
    work: NDArray[np.uint64]
    """Steps of about a nanosecond each, counted the same on every machine."""
    puzzles: Puzzles
    solutions: Grids
    grades: Grades


def generate(
    variant: Variant, ladder: Ladder, aim: Aim, key: int, first: int, count: int
) -> Attempts:
    """Make attempts `first` onward. Each depends only on the rules, aim, key and its number."""
    met_aim, work, solutions, puzzles, grades = _native.generate(
        native_rules(variant),
        native_rules(variant, with_implied=True),
        _plain_rules(variant),
        _fixed_marks(variant),
        variant.jigsaw,
        ladder.native,
        *_native_aim(aim, variant, ladder),
        key,
        first,
        count,
        vector_level(),
    )
    return Attempts(
        met_aim,
        work,
        Puzzles.from_kernel(variant, *puzzles),
        on_board(solutions, variant.board),
        Grades(ladder, *grades),
    )


@lru_cache(maxsize=32)
def _fixed_marks(variant: Variant) -> MarkArray:
    """Those that all its puzzles have, as a batch of one."""
    board = variant.board
    return renumbered(from_marks([variant.marks]), board.cells, board.area)


@lru_cache(maxsize=32)
def _plain_rules(variant: Variant) -> _native.Rules | None:
    """Without the extra units, such as diagonals, if there are any."""
    plain = variant.units_of_kind("row", "column", "box", "region")
    return (
        None if plain == variant.units else native_rules(replace(variant, units=plain, implied=()))
    )


@lru_cache(maxsize=32)
def _native_aim(aim: Aim, variant: Variant, ladder: Ladder) -> tuple[_native.Aim, _native.Variety]:
    board, number = variant.board, ladder.names.index
    turned = numbered((images(aim.symmetry, board)[cell] for cell in board.cells), board)
    lesson = None
    if aim.lesson:
        technique, barred, rivals = aim.lesson
        # A shallow ladder lacks the last techniques.
        on_the_ladder = [number(name) for name in barred if name in ladder.names]
        lesson = _native.Lesson(number(technique), on_the_ladder, [*map(number, rivals)])
    native = _native.Aim(
        goal=_native.Goal(*goal_arguments(aim.as_goal(), board)),
        orbits=[numbered(orbit, board) for orbit in orbits(aim.symmetry, board)],
        pattern=numbered(aim.pattern, board),
        required=list(map(number, aim.require)),
        required_tenths=round(10 * max((ladder.lowest[name] for name in aim.require), default=0)),
        minimal=aim.minimal,
        rated=aim.rated,
        lesson=lesson,
        cages=_native.CageAim(*aim.cages, turned),
        marks=_native_marks(aim.marks, board),
        walks=aim.walks,
        course=_native_course(*aim.course) if aim.course else None,
        climb_guesses=aim.climb_guesses,
    )
    return native, _native.Variety(
        [_native.Goal(*goal_arguments(goal, board)) for goal in aim.goals], shuffle_groups(variant)
    )


def _native_course(
    ladder: Ladder, allowed: tuple[str, ...], required: tuple[str, ...]
) -> _native.Course:
    number = ladder.names.index
    return _native.Course(ladder.native, [*map(number, allowed)], [*map(number, required)])


def goal_arguments(goal: Goal, board: Board) -> tuple[Any, ...]:
    """The arguments of the kernel's `Goal`."""
    cells = len(board.cells)
    lowest, highest = (round(10 * min(end, NO_CEILING), 6) for end in goal.rating)
    return (
        (math.ceil(lowest), math.floor(highest)),
        (math.ceil(goal.clues[0]), int(min(goal.clues[1], cells - 1))),
        goal.effort,
        round(goal.patience * ALLOWANCE_PER_CELL * cells),
        goal.few_enough_clues,
        goal.fills_units,
    )


def _native_marks(marks: MarkAim | None, board: Board) -> _native.MarkAim:
    if marks is None:
        return _native.MarkAim([], [], 0, 0, 0)
    spots: dict[Place | None, int] = {None: _OFF}
    placings = [
        _native.Placing(
            [kind.code for kind in kinds],
            [(numbered(cells, board), spots.setdefault(at, len(spots))) for cells, at in sites],
            *lengths,
            amount,
            *flags,
        )
        for kinds, amount, sites, lengths, *flags in marks.placings
    ]
    return _native.MarkAim(placings, around(board), marks.tightening, *marks.usual_clues)


def around(board: Board) -> list[list[int]]:
    """Each cell's neighbours as the kernel numbers them, clockwise from above."""
    numbers = {None: _OFF} | {cell: number for number, cell in enumerate(board.cells)}
    return [[numbers[board.beside(cell, step)] for step in _CLOCKWISE] for cell in board.cells]
