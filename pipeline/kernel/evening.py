"""The shuffles that even out a filled grid, since the search that fills it favours some places.

They are the plain ones, found in a millisecond: lines or bands that change places, and turns.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from pipeline.sudoku.variant import Variant

Shuffle = NDArray[np.intp]  # Shaped like the board: the position whose symbol each one takes.


def shuffle_groups(variant: Variant) -> list[list[list[int]]]:
    """In the kernel's numbers. One from each group, in turn, makes every shuffle equally likely."""
    if variant.marks:
        return []
    board, is_lawful = variant.board, _law_of(variant)
    still = np.arange(board.area).reshape(board.height, board.width)
    # A jigsaw's regions move with its grid, and must stay in one piece.
    axes = () if variant.jigsaw else (0, 1)
    groups = [group for axis in axes for group in _exchanges(still, axis, is_lawful)]
    turns = (np.rot90(side, quarters) for side in (still, still.T) for quarters in range(4))
    groups.append([turn for turn in turns if turn.shape == still.shape and is_lawful(turn)])
    cells = np.array(board.cells)
    return [cells.searchsorted([each.take(cells) for each in group]).tolist() for group in groups]


def _law_of(variant: Variant) -> Callable[[Shuffle], bool]:
    families = [np.array([unit.cells for unit in variant.units])]
    families += (np.array(variant.board.pairs(*ban.steps)) for ban in variant.bans)

    def as_sets(shuffle: Shuffle) -> list[set[bytes]]:
        return [set(map(bytes, np.sort(shuffle.take(family)))) for family in families]

    unmoved = as_sets(np.arange(variant.board.area))
    return lambda shuffle: as_sets(shuffle) == unmoved


def _exchanges(
    still: Shuffle, axis: int, is_lawful: Callable[[Shuffle], bool]
) -> Iterator[list[Shuffle]]:
    """Fisher and Yates's steps within each run of exchangeable lines, and then among the runs."""

    def exchanged(one: range, other: range) -> Shuffle:
        order = np.arange(still.shape[axis])
        order[one], order[other] = other, one
        return still.take(order, axis)

    blocks = [range(line, line + 1) for line in range(still.shape[axis])]
    for _ in ("lines", "bands"):
        runs = [blocks[:1]]
        for block in blocks[1:]:
            last = runs[-1][-1]
            if len(block) == len(last) and is_lawful(exchanged(last, block)):
                runs[-1].append(block)
                yield [exchanged(earlier, block) for earlier in runs[-1]]
            else:
                runs.append([block])
        blocks = [range(run[0].start, run[-1].stop) for run in runs]
