"""Attempts at new puzzles: fill a grid, dig, cut or mark it, and steer that toward an aim."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.kernel import _native
from pipeline.kernel.ladder import Ladder
from pipeline.kernel.levels import vector_level
from pipeline.kernel.rating import NO_CEILING, Grades
from pipeline.kernel.rules import native_rules, numbered, variant_marks
from pipeline.sudoku.board import Board, Cells, Place
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.puzzles import Grids, Puzzles, on_board
from pipeline.sudoku.symmetry import DEFAULT_SYMMETRY, images, orbits
from pipeline.sudoku.variant import Variant

ENGINE_VERSION = 1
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


class Setting(NamedTuple):
    """How a puzzle with bans, or with marks other than a killer's, is made."""

    placings: tuple[Placing, ...]
    tightening: int
    """Changes to try, for marks that need fewer clues."""
    usual_clues: tuple[int, int]
    """Clues come back up to a number in this range."""


@dataclass(frozen=True)
class Aim:
    """What a puzzle must be like. Ranges include both ends."""

    symmetry: str = DEFAULT_SYMMETRY
    rating: tuple[float, float] = (0, math.inf)
    clues: tuple[float, float] = (0, math.inf)
    require: tuple[str, ...] = ()
    minimal: bool = False
    pattern: Cells = ()
    cages: Cages = NO_CAGES
    setting: Setting | None = None
    few_enough_clues: int = 0
    """From here down, digging stops as soon as the aim is met."""
    rated: bool = True
    """False only to time the digger alone."""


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
        variant_marks(variant),
        variant.jigsaw,
        ladder.native,
        _native_aim(aim, variant.board, ladder),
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


def _native_aim(aim: Aim, board: Board, ladder: Ladder) -> _native.Aim:
    cells = len(board.cells)
    lowest, highest = (round(10 * min(end, NO_CEILING), 6) for end in aim.rating)
    return _native.Aim(
        orbits=[numbered(orbit, board) for orbit in orbits(aim.symmetry, board)],
        pattern=numbered(aim.pattern, board),
        tenths=(math.ceil(lowest), math.floor(highest)),
        clues=(math.ceil(aim.clues[0]), int(min(aim.clues[1], cells - 1))),
        required=list(map(ladder.names.index, aim.require)),
        required_tenths=round(10 * max((ladder.lowest[name] for name in aim.require), default=0)),
        minimal=aim.minimal,
        rated=aim.rated,
        allowance=ALLOWANCE_PER_CELL * cells,
        few_enough_clues=aim.few_enough_clues,
        cage_size=(aim.cages.smallest, aim.cages.largest),
        cage_growth=aim.cages.growth,
        images=numbered((images(aim.symmetry, board)[cell] for cell in board.cells), board),
        marks=_native_setting(aim.setting, board),
    )


@lru_cache(maxsize=32)
def _native_setting(setting: Setting | None, board: Board) -> _native.MarkAim:
    if setting is None:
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
        for kinds, amount, sites, lengths, *flags in setting.placings
    ]
    return _native.MarkAim(placings, around(board), setting.tightening, *setting.usual_clues)


def around(board: Board) -> list[list[int]]:
    """Each cell's neighbours as the kernel numbers them, clockwise from above."""
    numbers = {None: _OFF} | {cell: number for number, cell in enumerate(board.cells)}
    return [[numbers[board.beside(cell, step)] for step in _CLOCKWISE] for cell in board.cells]
