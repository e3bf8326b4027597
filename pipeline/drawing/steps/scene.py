"""A step with the grid in which it is taken: all that a picture needs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pipeline.grading.explanation import Step
from pipeline.sudoku.candidate_grid import CandidateGrid


class Scene(NamedTuple):
    grid: CandidateGrid
    step: Step
    labels: tuple[str, ...]
    """The symbols in which the step is written."""


def scenes_of(
    grid: CandidateGrid, solve: Iterable[Step], labels: tuple[str, ...]
) -> Iterator[Scene]:
    """Each step of a solve, with the grid as the steps before it have left it."""
    for step in solve:
        yield Scene(grid, step, labels)
        grid = grid.copy()
        for cell, symbol in step.eliminations:
            grid.strike(cell, labels.index(symbol))
        for cell, symbol in step.placements:
            grid.place(cell, labels.index(symbol))
