"""The symmetries that a puzzle's clues can have."""

from collections.abc import Callable
from functools import lru_cache

from pipeline.sudoku.board import Board, Cells, Place

# Where each symmetry takes a row and a column, given the board's last row and column.
_MOVES: dict[str, Callable[[int, int, int, int], Place]] = {
    "rotate180": lambda row, column, bottom, right: (bottom - row, right - column),
    "rotate90": lambda row, column, bottom, right: (column, bottom - row),
    "mirror": lambda row, column, bottom, right: (row, right - column),
    "transpose": lambda row, column, bottom, right: (column, row),
    "none": lambda row, column, bottom, right: (row, column),
}
SYMMETRIES = tuple(_MOVES)
DEFAULT_SYMMETRY = "rotate180"


@lru_cache(maxsize=64)
def fits(symmetry: str, board: Board) -> bool:
    """Whether the board has this symmetry, so that no cell is moved into a gap."""
    move, places = _MOVES[symmetry], set(map(board.place, board.cells))
    return {move(*place, board.height - 1, board.width - 1) for place in places} == places


def usual_symmetry(board: Board) -> str:
    """The default symmetry, or else the first that fits the board."""
    return next(symmetry for symmetry in SYMMETRIES if fits(symmetry, board))


@lru_cache(maxsize=64)
def images(symmetry: str, board: Board) -> Cells:
    """Where the symmetry takes each position."""
    move, last = _MOVES[symmetry], (board.height - 1, board.width - 1)
    moved = (move(*board.place(position), *last) for position in range(board.area))
    return tuple(row * board.width + column for row, column in moved)


@lru_cache(maxsize=64)
def orbits(symmetry: str, board: Board) -> tuple[Cells, ...]:
    """The groups of cells that must be all clues or all blank."""
    image = images(symmetry, board)
    found = set()
    for cell in board.cells:
        orbit = [cell]
        while image[orbit[-1]] != cell:
            orbit.append(image[orbit[-1]])
        found.add(tuple(sorted(orbit)))
    return tuple(sorted(found))


def around_the_centre(symmetry: str, board: Board) -> int:
    """The size of the smallest symmetric shape made of the middle cell and some more.

    It is 0 unless the symmetry leaves exactly one cell in its place.
    """
    lengths = list(map(len, orbits(symmetry, board)))
    return 1 + max(lengths) if lengths.count(1) == 1 else 0
