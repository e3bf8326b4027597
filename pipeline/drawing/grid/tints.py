"""Greys for areas of a board, such that neighbours differ."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.sudoku.board import Board
from pipeline.sudoku.constraint import Constraint

# White comes first. A press loses a tint below 10%. The last two are seldom needed.
_GREYS = (1, 0.9, 0.81, 0.72, 0.64, 0.56)


def tints(areas: Sequence[Constraint], board: Board) -> dict[float, set[int]]:
    """Maps each grey except white to its cells. The areas must not overlap."""
    owner = {cell: number for number, area in enumerate(areas) for cell in area.cells}
    touching = [
        {owner[other] for cell in area.cells for other in board.neighbours(cell) if other in owner}
        for area in areas
    ]
    # Any map has an area with five neighbours at most. Such areas choose last, so six greys do.
    left, order = {number: len(others) for number, others in enumerate(touching)}, []
    while left:
        order.append(number := min(left, key=left.__getitem__))
        del left[number]
        for other in touching[number] & left.keys():
            left[other] -= 1
    greys: dict[int, float] = {}
    cells: dict[float, set[int]] = defaultdict(set)
    for number in reversed(order):
        taken = set(map(greys.get, touching[number]))
        greys[number] = next((grey for grey in _GREYS if grey not in taken), _GREYS[-1])
        cells[greys[number]].update(areas[number].cells)
    return {grey: cells[grey] for grey in _GREYS[1:]}
