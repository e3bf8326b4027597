"""A solution for a worked example: made from one of the book's, and the same as none of them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from operator import eq
from random import Random

from pipeline.drawing.solved import SolvedPuzzle
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.shuffles import cell_moves, moved

_EXCHANGES = 50


def example_solution(
    model: SolvedPuzzle, answers: Collection[str], chance: Random
) -> Puzzle | None:
    """A full grid without marks, made from the model's solution and not among the `answers`.

    None if every grid that was tried is among them.
    """
    full = model.puzzle._replace(clues=model.solution, marks=())
    # Marks are made anew, and lift the bans that they can. Any other ban must still hold.
    is_bound = any(ban.reads_values and not ban.lifted_by for ban in full.variant.bans)
    grids = _turned(full) if is_bound else _relabelled(full, chance)
    return next((grid for grid in grids if grid.clues not in answers), None)


def _relabelled(full: Puzzle, chance: Random) -> Iterator[Puzzle]:
    """Copies of the grid in which every symbol is changed for another."""
    for _ in range(_EXCHANGES):
        shuffled = "".join(chance.sample(full.variant.symbols, full.variant.size))
        exchange = str.maketrans(shuffled, shuffled[1:] + shuffled[0])
        yield full.with_clues(full.clues.translate(exchange))


def _turned(full: Puzzle) -> list[Puzzle]:
    """Copies of the grid that keep all differences: turned, mirrored, or high and low swapped.

    The copies with the fewest symbols in their old places come first.
    """
    variant = full.variant
    swapped = full.clues.translate(str.maketrans(variant.symbols, variant.symbols[::-1]))
    turns = cell_moves(replace(variant, marks=()), is_rigid=True)
    grids = [
        Puzzle(variant, moved(text, turn), full.regions and moved(full.regions, turn))
        for turn in map(turns.__getitem__, range(turns.count))
        for text in (swapped, full.clues)
    ]
    others = (grid for grid in grids if grid.clues != full.clues)
    return sorted(others, key=lambda grid: sum(map(eq, grid.clues, full.clues)))
