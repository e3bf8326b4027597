"""An exact test for isomorphs: a renaming of symbols and a moving of cells that keeps the rules.

Cells are coloured by what surrounds them until no more can be told apart. Where some still look
alike, one is paired with each of its look-alikes in turn. Colours only prune: a yes is always a
mapping that has been checked, and isomorphs always colour alike. The same search, from an empty
board to itself, finds the moves that keep a variant's rules.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pipeline.sudoku.board import BLANK, Cells
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.variant import Variant

Colours = NDArray[np.uint64]
Image = NDArray[np.intp]  # Where each cell goes.
Tie = tuple[int, Cells]  # A label and some cells. They must move onto cells with the same label.


def are_isomorphs(puzzle: Puzzle, other_puzzle: Puzzle) -> bool:
    """Whether renaming symbols and moving cells can turn one puzzle into the other."""
    if len({(v.size, v.cell_count, v.words) for v in (puzzle.variant, other_puzzle.variant)}) > 1:
        return False
    one, other = _Structure(puzzle), _Structure(other_puzzle)
    return _match(one, one.first_colours(), other, other.first_colours()) is not None


def moves_that_keep(variant: Variant, ties: Iterable[Tie]) -> list[list[Image]]:
    """All the ways to move cells, numbered without gaps, that keep the rules and the ties.

    They come as a chain of stabilisers: a list takes one cell to each place where it can go, and
    leaves the cells of the later lists alone. One from each list, in turn, makes every way once.
    """
    blank = "".join(variant.board.with_gaps(BLANK * variant.cell_count))
    structure = _Structure(Puzzle(replace(variant, jigsaw=False), blank), ties)
    colours, pinned = structure.refined(structure.kept), list[tuple[Colours, int]]()
    while (cell := structure.look_alike(colours)) is not None:
        pinned.append((colours, cell))
        colours = structure.refined(_singled_out(colours, cell))
    found: list[Image] = []
    chain = []
    for colours, cell in reversed(pinned):
        reached = {cell: np.arange(len(colours))}
        for partner in np.flatnonzero(colours == colours[cell]).tolist():
            if partner not in reached:
                ours, theirs = _singled_out(colours, cell), _singled_out(colours, partner)
                if (image := _match(structure, ours, structure, theirs)) is not None:
                    found.append(image)
                    _follow(reached, found)
        chain.append(list(reached.values()))
    return chain


def _follow(reached: dict[int, Image], moves: list[Image]) -> None:
    """Adds to `reached` every place that the moves lead on to, with the move that gets there."""
    places = list(reached)
    for place in places:
        for move in moves:
            if (following := int(move[place])) not in reached:
                reached[following] = move[reached[place]]
                places.append(following)


class _Structure:
    """A puzzle as sets of cells: units, marks, bans, and the cells that hold each symbol."""

    def __init__(self, puzzle: Puzzle, ties: Iterable[Tie] = ()) -> None:
        rules, cells = puzzle.rules, puzzle.variant.board.cells
        numbers = {cell: number for number, cell in enumerate(cells)}
        self.size, self.values = rules.size, np.array(puzzle.values).take(cells)
        self.units = {frozenset(map(numbers.__getitem__, unit.cells)) for unit in rules.units}
        self.marks = {_moved(mark, numbers) for mark in rules.marks}
        banned = ((ban.code, pair.cells) for ban in rules.bans for pair in ban.pairs(rules.board))
        self.ties = {
            (code, frozenset(map(numbers.__getitem__, tied))) for code, tied in (*banned, *ties)
        }
        self.groups = {
            frozenset(np.flatnonzero(self.values == v).tolist()) for v in {*self.values} - {0}
        }
        # What each cell must keep: a clue's value, unless the symbols can be renamed.
        reads_values = rules.reads_values
        self.kept = (self.values if reads_values else self.values > 0).astype(np.uint64)
        sets = [(unit, 1) for unit in self.units] + [(group, 0) for group in self.groups]
        sets += [(frozenset(m.cells), 2 * m.code + 256 * (m.value or 0)) for m in self.marks]
        sets += [
            (frozenset(m.cells[:1]), 2 * m.code + 1) for m in self.marks if m.order == Order.FIXED
        ]
        sets += [(tied, 2 * code) for code, tied in self.ties]
        self._sets, self._members = np.array(
            [(number, cell) for number, (members, _) in enumerate(sets) for cell in members]
        ).T.copy()
        self._kinds = np.array([kind for _, kind in sets], np.uint64)

    def first_colours(self) -> Colours:
        """The starting colours: counts of the round trips from each clue via each other symbol.

        Every cell of a finished grid has the same surroundings, and these counts tell them apart.
        """
        colours = self.kept
        longest = max(map(len, self.groups), default=0)
        if not 0 < longest <= self.size:
            return colours
        nowhere = len(self.values)
        places = np.array([[*cells, *[nowhere] * (longest - len(cells))] for cells in self.groups])
        units = np.zeros((len(self.units), nowhere), np.uint64)
        in_unit = self._sets < len(self.units)
        units[self._sets[in_unit], self._members[in_unit]] = 1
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
        """Recolours each cell by the sets that it is in, until no more cells can be told apart."""
        kinds = 0
        while kinds < (kinds := len(np.unique(colours))):
            sums, colours = np.zeros_like(self._kinds), colours.copy()
            np.add.at(sums, self._sets, _mix(colours)[self._members])
            np.add.at(colours, self._members, _mix(_mix(sums) + self._kinds)[self._sets])
            colours = _mix(colours)
        return colours

    def look_alike(self, colours: Colours) -> int | None:
        """A cell that shares its colour with many, so that a wrong pairing soon shows."""
        _, kind, counts = np.unique(colours, return_inverse=True, return_counts=True)
        alike = np.flatnonzero(counts[kind] > 1)
        # Clues first: blanks can be paired in many ways that say nothing of the clues.
        order = np.lexsort((-counts[kind[alike]], self.values[alike] == 0))
        return int(alike[order[0]]) if len(alike) else None

    def maps_onto(self, other: "_Structure", image: dict[int, int]) -> bool:
        """Whether moving each cell to its image turns this structure into the other."""
        if any(self.kept[cell] != other.kept[moved] for cell, moved in image.items()):
            return False
        if {(code, frozenset(map(image.get, tied))) for code, tied in self.ties} != other.ties:
            return False
        return {_moved(mark, image) for mark in self.marks} == other.marks and all(
            {frozenset(image[cell] for cell in cells) for cells in ours} == theirs
            for ours, theirs in ((self.units, other.units), (self.groups, other.groups))
        )


def _moved(mark: Mark, image: dict[int, int]) -> Mark:
    return replace(mark, cells=tuple(image[cell] for cell in mark.cells)).canonical()


def _match(
    one: _Structure, colours: Colours, other: _Structure, other_colours: Colours
) -> Image | None:
    """A mapping of one structure onto the other that respects the colours, if there is one."""
    colours, other_colours = one.refined(colours), other.refined(other_colours)
    order, other_order = np.argsort(colours), np.argsort(other_colours)
    if not np.array_equal(colours[order], other_colours[other_order]):
        return None
    if (cell := one.look_alike(colours)) is None:
        image = other_order[np.argsort(order)]
        return image if one.maps_onto(other, dict(enumerate(image.tolist()))) else None
    matches = (
        _match(one, _singled_out(colours, cell), other, _singled_out(other_colours, partner))
        for partner in np.flatnonzero(other_colours == colours[cell]).tolist()
    )
    return next((match for match in matches if match is not None), None)


def _singled_out(colours: Colours, cell: int) -> Colours:
    """The colours, with a colour of its own for this cell."""
    marked = colours.copy()
    marked[cell] = ~marked[cell]
    return marked


def _mix(numbers: Colours) -> Colours:
    """Scatter the bits, so that different sums of colours practically never agree."""
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        numbers = (numbers ^ (numbers >> np.uint64(29)) ^ np.uint64(1)) * np.uint64(factor)
    return numbers ^ (numbers >> np.uint64(32))
