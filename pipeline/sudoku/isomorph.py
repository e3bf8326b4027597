"""An exact test for isomorphs: a renaming of symbols and a moving of cells that keeps the rules.

Cells are coloured by what surrounds them until no more can be told apart. Where some still look
alike, one is paired with each of its look-alikes in turn. Colours only prune: a yes is always a
mapping that has been checked, and isomorphs always colour alike.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pipeline.sudoku.marks import Mark
from pipeline.sudoku.puzzle import Puzzle

Colours = NDArray[np.uint64]


def are_isomorphs(puzzle: Puzzle, other_puzzle: Puzzle) -> bool:
    if len({(v.size, v.cell_count, v.words) for v in (puzzle.variant, other_puzzle.variant)}) > 1:
        return False
    one, other = _Shape(puzzle), _Shape(other_puzzle)
    return _can_match(one, one.first_colours(), other, other.first_colours())


class _Shape:
    """A grid without names or gaps: units, marks, bans, and groups of cells with one symbol."""

    def __init__(self, puzzle: Puzzle) -> None:
        rules, cells = puzzle.rules, puzzle.variant.board.cells
        numbers = {cell: number for number, cell in enumerate(cells)}
        self.size, self.values = rules.size, np.array(puzzle.values).take(cells)
        self.units = {frozenset(map(numbers.__getitem__, unit.cells)) for unit in rules.units}
        self.marks = {_moved(mark, numbers) for mark in rules.marks}
        self.banned = {
            (pair.ban.code, frozenset(map(numbers.__getitem__, pair.cells)))
            for ban in rules.bans
            for pair in ban.pairs(rules.board)
        }
        self.groups = {
            frozenset(np.flatnonzero(self.values == v).tolist()) for v in {*self.values} - {0}
        }
        # What each cell must keep: a clue's value, unless the symbols can be renamed.
        reads_values = rules.reads_values
        self.kept = (self.values if reads_values else self.values > 0).astype(np.uint64)
        sets = [(unit, 1) for unit in self.units] + [(group, 0) for group in self.groups]
        sets += [(frozenset(m.cells), 2 * m.code + 256 * (m.value or 0)) for m in self.marks]
        sets += [(pair, 2 * code) for code, pair in self.banned]
        self._members = np.zeros((len(sets), len(cells)), np.uint64)
        for row, (members, _) in zip(self._members, sets, strict=True):
            row[list(members)] = 1
        self._kinds = np.array([kind for _, kind in sets], np.uint64)

    def first_colours(self) -> Colours:
        """Count the round trips from each clue by way of each other symbol's cells.

        Every cell of a finished grid has the same surroundings; these counts tell them apart.
        """
        colours = self.kept
        longest = max(map(len, self.groups), default=0)
        if not 0 < longest <= self.size:
            return colours
        nowhere = len(self.values)
        places = np.array([[*cells, *[nowhere] * (longest - len(cells))] for cells in self.groups])
        units = self._members[: len(self.units)]
        shared = np.pad(units.T @ units, (0, 1))
        steps = shared[places[:, None, :, None], places[None, :, None, :]]
        trips = steps @ steps.swapaxes(2, 3)
        counts = np.zeros(trips.shape[:3], np.uint64)
        for _ in range(5):
            counts = _mix(counts + trips.diagonal(axis1=2, axis2=3))
            trips = trips @ trips
        padded = np.append(colours, np.uint64(0))
        padded[places] = counts.sum(axis=1) + padded[places]
        return padded[:nowhere]

    def refined(self, colours: Colours) -> Colours:
        kinds = 0
        while kinds < (kinds := len(np.unique(colours))):
            around = _mix(_mix(self._members @ _mix(colours)) + self._kinds)
            colours = _mix(colours + around @ self._members)
        return colours

    def maps_onto(self, other: "_Shape", image: dict[int, int]) -> bool:
        if any(self.kept[cell] != other.kept[moved] for cell, moved in image.items()):
            return False
        if {(code, frozenset(map(image.get, pair))) for code, pair in self.banned} != other.banned:
            return False
        return {_moved(mark, image) for mark in self.marks} == other.marks and all(
            {frozenset(image[cell] for cell in cells) for cells in ours} == theirs
            for ours, theirs in ((self.units, other.units), (self.groups, other.groups))
        )


def _moved(mark: Mark, image: dict[int, int]) -> Mark:
    return replace(mark, cells=tuple(image[cell] for cell in mark.cells)).canonical()


def _can_match(one: _Shape, colours: Colours, other: _Shape, other_colours: Colours) -> bool:
    colours, other_colours = one.refined(colours), other.refined(other_colours)
    order, other_order = np.argsort(colours), np.argsort(other_colours)
    if not np.array_equal(colours[order], other_colours[other_order]):
        return False
    _, kind, counts = np.unique(colours, return_inverse=True, return_counts=True)
    alike = np.flatnonzero(counts[kind] > 1).tolist()
    if not alike:
        return one.maps_onto(other, dict(zip(order.tolist(), other_order.tolist(), strict=True)))
    # Clues first: blanks can be paired in many ways that say nothing of the clues.
    cell = min(alike, key=lambda cell: (one.values[cell] == 0, counts[kind[cell]]))
    return any(
        _can_match(one, _singled_out(colours, cell), other, _singled_out(other_colours, partner))
        for partner in np.flatnonzero(other_colours == colours[cell]).tolist()
    )


def _singled_out(colours: Colours, cell: int) -> Colours:
    marked = colours.copy()
    marked[cell] = ~marked[cell]
    return marked


def _mix(numbers: Colours) -> Colours:
    """Scatter the bits, so that different sums of colours practically never agree."""
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        numbers = (numbers ^ (numbers >> np.uint64(29)) ^ np.uint64(1)) * np.uint64(factor)
    return numbers ^ (numbers >> np.uint64(32))
