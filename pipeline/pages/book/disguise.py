"""A solution for a worked example: made from one of the book's, and the same as none of them."""

from collections.abc import Collection, Iterator
from operator import eq
from random import Random

import numpy as np

from pipeline.pages.solved import SolvedPuzzle
from pipeline.sudoku.board import GAP
from pipeline.sudoku.puzzle import Puzzle

_EXCHANGES = 50


def disguised(model: SolvedPuzzle, answers: Collection[str], chance: Random) -> Puzzle | None:
    """A full grid without marks, or None if each that was tried is among the answers."""
    full = model.puzzle._replace(clues=model.solution, marks=())
    # Marks are made anew, and lift the bans that they can. Any other ban must still hold.
    is_bound = any(ban.reads_values and not ban.lifted_by for ban in full.variant.bans)
    grids = _turned(full) if is_bound else _exchanged(full, chance)
    return next((grid for grid in grids if grid.clues not in answers), None)


def _exchanged(full: Puzzle, chance: Random) -> Iterator[Puzzle]:
    """With every symbol changed for another."""
    for _ in range(_EXCHANGES):
        shuffled = "".join(chance.sample(full.variant.symbols, full.variant.size))
        exchange = str.maketrans(shuffled, shuffled[1:] + shuffled[0])
        yield full.with_clues(full.clues.translate(exchange))


def _turned(full: Puzzle) -> list[Puzzle]:
    """Turned, mirrored, or with high and low swapped, which keeps the difference of any two.

    Those with the fewest symbols in their old places come first.
    """
    variant, board = full.variant, full.variant.board
    swapped = full.clues.translate(str.maketrans(variant.symbols, variant.symbols[::-1]))
    upright = np.arange(board.area).reshape(board.height, board.width)
    turns = (np.rot90(side, quarters) for side in (upright, upright.T) for quarters in range(4))
    grids = [
        Puzzle(variant, _moved(text, order), full.regions and _moved(full.regions, order))
        for order in (turn.ravel().tolist() for turn in turns if turn.shape == upright.shape)
        for text in (swapped, full.clues)
    ]
    sound = [
        grid
        for grid in grids
        if grid.clues != full.clues
        and all(len({grid.clues[c] for c in u.cells} - {GAP}) == board.size for u in variant.units)
    ]
    return sorted(sound, key=lambda grid: sum(map(eq, grid.clues, full.clues)))


def _moved(text: str, order: list[int]) -> str:
    return "".join(map(text.__getitem__, order))
