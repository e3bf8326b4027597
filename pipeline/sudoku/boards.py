"""Boards of several overlapping grids, such as samurai. Every grid has the same rules."""

from dataclasses import replace

from pipeline.sudoku.board import Board, Cells, Place
from pipeline.sudoku.units import Unit
from pipeline.sudoku.variant import Variant


def _in_boxes(*corners: Place) -> tuple[Place, ...]:
    """Converts corners that are counted in 3x3 boxes to corners counted in cells."""
    return tuple((3 * down, 3 * across) for down, across in corners)


def _chequered(rows: int, columns: int) -> tuple[Place, ...]:
    """The corners of grids on the dark squares of a chessboard, which share corner boxes."""
    squares = ((r, c) for r in range(rows) for c in range(columns) if (r + c) % 2 == 0)
    return _in_boxes(*((2 * row, 2 * column) for row, column in squares))


# The top left cell of each 9x9 grid.
BOARDS = {
    "twodoku": _chequered(2, 2),
    "samurai": _chequered(3, 3),
    "butterfly": _in_boxes((0, 0), (0, 1), (1, 0), (1, 1)),
    "flower": _in_boxes((0, 1), (1, 0), (1, 1), (1, 2), (2, 1)),
    "sohei": _in_boxes((0, 2), (2, 0), (2, 4), (4, 2)),
    "windmill": _in_boxes((0, 1), (1, 4), (2, 2), (3, 0), (4, 3)),
    "gattai8": _chequered(3, 5),
    "shogun": _chequered(3, 7),
    "sumo": _chequered(5, 5),
}


def laid_out(variant: Variant, corners: tuple[Place, ...]) -> Variant:
    """Repeats a one-grid variant on each grid of a board. A shared unit is listed once."""
    board = Board(variant.size, corners)
    if len(corners) == 1:
        return variant

    def on_each(cells: Cells) -> list[Cells]:
        return [tuple(map(grid.__getitem__, cells)) for grid in board.grids]

    # Rows and columns go grid by grid, so that the rows are first and stay in reading order.
    units: dict[Cells, Unit] = {}
    for kind in dict.fromkeys(unit.kind for unit in variant.units):
        alike = variant.units_of_kind(kind)
        for on_one_grid in zip(*(on_each(unit.cells) for unit in alike), strict=True):
            for unit, cells in zip(alike, on_one_grid, strict=True):
                units.setdefault(cells, Unit(kind, _name(unit, cells, board), cells))
    implied = (cells for unit in variant.implied for cells in on_each(unit) if cells not in units)
    return replace(
        variant, units=tuple(units.values()), implied=tuple(dict.fromkeys(implied)), corners=corners
    )


def _name(unit: Unit, cells: Cells, board: Board) -> str:
    """A name for the unit that says where it is on the board, since its number would not."""
    (top, left), (bottom, right) = board.place(cells[0]), board.place(cells[-1])
    if unit.kind == "row":
        return f"row {top + 1} (c{left + 1}-c{right + 1})"
    if unit.kind == "column":
        return f"column {left + 1} (r{top + 1}-r{bottom + 1})"
    if unit.kind in ("diagonal", "extra"):
        return f"{unit.name} from {board.cell_name(cells[0])}"
    return f"the {unit.name.rstrip('0123456789 ')} at {board.cell_name(cells[0])}"
