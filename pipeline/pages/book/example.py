"""The worked example of a page of rules."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from pipeline.pages.grid.marks import drawings_of
from pipeline.pages.grid.marks.mark import Lesson
from pipeline.pages.solved import SolvedPuzzle
from pipeline.sudoku.board import BLANK, values_of
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.variant import Variant

_MOST_BLANK = 0.55
_REPEAT = "any other {noun} would repeat"


class Example(NamedTuple):
    """A very easy puzzle, and a cell that can be filled at once."""

    puzzle: Puzzle
    solution: str
    cell: int
    reason: str


def worked_example(model: SolvedPuzzle) -> Example:
    """It gives no answer away: every symbol of the model's solution changes, and the marks are new.

    A clue goes only while the filled cells leave it no other value, so one solution remains.
    """
    chance, variant = Random(0), replace(model.puzzle.variant, marks=())
    shuffled = "".join(chance.sample(variant.symbols, variant.size))
    solution = model.solution.translate(str.maketrans(shuffled, shuffled[1:] + shuffled[0]))
    board, values = variant.board, list(values_of(solution))
    lesson = _on_shared_cell(variant, values, chance) if board.has_several_grids else None
    marks: list[Mark] = []
    for drawing in drawings_of(variant).values():
        more, lesson = drawing.example(board, values, chance)
        marks += more
    constraints = [*variant.with_regions(model.puzzle.regions).units, *marks]
    kept = (lesson.cell, *lesson.needs) if lesson else ()
    blanks: list[int] = []
    for cell in chance.sample(board.cells, len(board.cells)):
        if cell in kept or len(blanks) >= len(board.cells) * _MOST_BLANK:
            continue
        value, values[cell] = values[cell], 0
        options = frozenset(range(1, variant.size + 1))
        for constraint in constraints:
            if cell in constraint.cells:
                options = constraint.narrow(values, cell, options, variant.size)
        if len(options) == 1:
            blanks.append(cell)
        else:
            values[cell] = value
    cell, _, reason = lesson or Lesson(blanks[-1], (), _REPEAT)
    values[cell] = 0
    puzzle = Puzzle(variant, board.text_of(values), model.puzzle.regions, tuple(marks))
    return Example(puzzle, solution, cell, reason)


def on_first_grid(model: SolvedPuzzle) -> SolvedPuzzle:
    """A model for where a whole board has no room."""
    variant = model.puzzle.variant
    solution = "".join(model.solution[cell] for cell in variant.board.grids[0])
    puzzle = Puzzle(variant.grid_alone(0), BLANK * len(solution))
    return model._replace(puzzle=puzzle, solution=solution)


def _on_shared_cell(variant: Variant, solution: Values, chance: Random) -> Lesson:
    """For each other symbol, one of the cell's neighbours in either grid shows it."""
    first, *others = variant.board.grids
    shared = [cell for cell in first if any(cell in grid for grid in others)]
    cell = shared[len(shared) // 2]
    peers = sorted({peer for unit in variant.units if cell in unit.cells for peer in unit.cells})
    showing = {solution[peer]: peer for peer in chance.sample(peers, len(peers))}
    return Lesson(cell, tuple(showing.values()), f"{_REPEAT} in one of the grids that share it")
