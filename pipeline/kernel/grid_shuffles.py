"""The shuffles that are applied to a filled grid, since the search that fills it is biased.

Only the simple ones are used, which are found in a millisecond: exchanges of lines or of bands,
rotations and reflections.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from pipeline.sudoku.variant import Variant

Shuffle = NDArray[np.intp]  # Shaped like the board: the position whose symbol each one takes.


def shuffle_groups(variant: Variant) -> list[list[list[int]]]:
    """Groups of shuffles that keep a variant's rules, with cells in the kernel's numbering.

    Applying a random one from each group, in turn, makes every shuffle equally likely.
    """
    if variant.marks:
        return []
    board, keeps_rules = variant.board, _rule_check(variant)
    identity = np.arange(board.area).reshape(board.height, board.width)
    # A jigsaw's regions move with its grid, and must stay in one piece.
    axes = () if variant.jigsaw else (0, 1)
    groups = [group for axis in axes for group in _exchanges(identity, axis, keeps_rules)]
    turns = (np.rot90(side, quarters) for side in (identity, identity.T) for quarters in range(4))
    groups.append([turn for turn in turns if turn.shape == identity.shape and keeps_rules(turn)])
    cells = np.array(board.cells)
    return [cells.searchsorted([each.take(cells) for each in group]).tolist() for group in groups]


def _rule_check(variant: Variant) -> Callable[[Shuffle], bool]:
    """A test of whether a shuffle maps units to units, and banned pairs to banned pairs."""
    families = [np.array([unit.cells for unit in variant.units])]
    families += (np.array(variant.board.pairs(*ban.steps)) for ban in variant.bans)

    def as_sets(shuffle: Shuffle) -> list[set[bytes]]:
        return [set(map(bytes, np.sort(shuffle.take(family)))) for family in families]

    unmoved = as_sets(np.arange(variant.board.area))
    return lambda shuffle: as_sets(shuffle) == unmoved


def _exchanges(
    identity: Shuffle, axis: int, keeps_rules: Callable[[Shuffle], bool]
) -> Iterator[list[Shuffle]]:
    """The steps of a Fisher-Yates shuffle: within each run of exchangeable lines, then of runs."""

    def exchanged(one: range, other: range) -> Shuffle:
        order = np.arange(identity.shape[axis])
        order[one], order[other] = other, one
        return identity.take(order, axis)

    blocks = [range(line, line + 1) for line in range(identity.shape[axis])]
    for _ in ("lines", "bands"):
        runs = [blocks[:1]]
        for block in blocks[1:]:
            last = runs[-1][-1]
            if len(block) == len(last) and keeps_rules(exchanged(last, block)):
                runs[-1].append(block)
                yield [exchanged(earlier, block) for earlier in runs[-1]]
            else:
                runs.append([block])
        blocks = [range(run[0].start, run[-1].stop) for run in runs]
