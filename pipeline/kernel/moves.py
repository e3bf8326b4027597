"""The steps of a solve as the kernel reports them. src/rate/move.hpp is the C++ side."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

from pipeline.kernel import _native
from pipeline.kernel.ladder import Ladder
from pipeline.kernel.rating import Grades
from pipeline.kernel.rules import native_rules, numbered
from pipeline.sudoku.board import Board
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles


class Cause(IntEnum):
    """What forces an inference. A cause of 0 or more is the number of a unit."""

    ASSUMED = -1
    CELL = -2
    PATTERN = -3


class DeadlyForm(IntEnum):
    """The forms of unique loops and BUGs."""

    ONE_GUARD = 1
    ONE_EXTRA = 2
    NAKED_SET = 3
    LOCKED_GUARDS = 4
    HIDDEN_SET = 5


class Argument(IntEnum):
    """How several chains make one argument."""

    EITHER_WAY = 1
    EACH_CANDIDATE = 2
    EACH_PLACE = 3
    CONTRADICTION = 4


class Side(IntEnum):
    """Which cells the rule of 45 gives the total of."""

    INNIES = 1
    OUTIES = 2
    DIFFERENCE = 3


class Inference(NamedTuple):
    """One link of a chain: a cell holds a symbol, or does not, because of `cause`."""

    cell: int
    symbol: int
    holds: bool
    cause: int
    pattern: str
    pattern_cells: list[int]
    inner: "Move | None" = None
    """The move that proves this inference, if its pattern is itself a chain."""


class Move(NamedTuple):
    """One step of a solve. Symbols count from 0; `symbols` and `helper_symbols` are bit masks."""

    wave: int
    technique: str
    tenths: int
    form: int
    placements: list[tuple[int, int]]
    strikes: list[tuple[int, int]]
    cells: list[int]
    helper_cells: list[int]
    guards: list[int]
    units: list[int]
    symbols: int
    helper_symbols: int
    chains: list[list[Inference]]
    marks: list[int]
    """The indexes of the marks that it uses, among the variant's marks and then the puzzle's."""
    total: int | None
    combinations: list[int]
    options: list[int]
    """What each cell of a mark could hold before the move."""


# The fields that a single leaves empty. Nothing changes a move's lists, so they can be shared.
_NOTHING: list[Any] = []
_NO_PATTERN = 0, 0, _NOTHING, _NOTHING, None, _NOTHING, _NOTHING


def solve_moves(puzzle: Puzzle, ladder: Ladder) -> tuple[Grades, list[Move]]:
    """A puzzle's grade, and the moves behind it."""
    grades, moves = _native.explain(*_arguments(puzzle), ladder.native)
    return Grades(ladder, *grades), _read_all(moves, puzzle.variant.board, ladder)


def find_moves(
    puzzle: Puzzle,
    ladder: Ladder,
    technique: str,
    struck: Iterable[tuple[int, int]],
    every: bool = False,
) -> list[Move]:
    """The moves that one technique finds, once the `struck` (cell, symbol) pairs are ruled out."""
    board = puzzle.variant.board
    gone = [(numbered([cell], board)[0], symbol) for cell, symbol in struck]
    moves = _native.find_moves(*_arguments(puzzle), ladder.native, gone, technique, every)
    return _read_all(moves, board, ladder)


def _arguments(puzzle: Puzzle) -> tuple[Any, ...]:
    return native_rules(puzzle.variant), *Puzzles.of(puzzle.variant, [puzzle]).for_kernel()


def _read_all(records: list[Any], board: Board, ladder: Ladder) -> list[Move]:
    at, names, moves = board.cells, ladder.names, []
    for record in records:
        if type(record) is dict:
            moves.append(_read(record, board, ladder))
            continue
        wave, technique, tenths, cell, symbol, unit = record
        placed, cells, none = [(at[cell], symbol)], [at[cell]], _NOTHING
        single = wave, names[technique], tenths, 0, placed, none, cells, none, none, [unit]
        moves.append(tuple.__new__(Move, single + _NO_PATTERN))
    return moves


def _read(fields: dict[str, Any], board: Board, ladder: Ladder) -> Move:
    """A move from the kernel's fields, with techniques by name and cells numbered on the board."""
    at, names = board.cells, ladder.names
    fields["technique"] = names[fields["technique"]]
    for name in ("placements", "strikes"):
        fields[name] = [(at[cell], symbol) for cell, symbol in fields[name]]
    for name in ("cells", "helper_cells", "guards"):
        fields[name] = [at[cell] for cell in fields[name]]
    fields["chains"] = [
        [
            Inference(
                at[cell],
                symbol,
                holds,
                cause,
                names[pattern],
                [at[c] for c in pattern_cells],
                inner and _read(inner, board, ladder),
            )
            for cell, symbol, holds, cause, pattern, pattern_cells, inner in chain
        ]
        for chain in fields["chains"]
    ]
    return Move(**fields)
