"""What a search found out about a puzzle. None of the answers is an error."""

from typing import Literal, NamedTuple

from pipeline.sudoku.constraint import Values

Status = Literal["unique", "multiple", "none", "undecided"]


def status_of(count: int, decided: bool) -> Status:
    """The status of a search that found `count` solutions, and either ended or gave up."""
    if count > 1:
        return "multiple"
    if not decided:
        return "undecided"
    return "unique" if count else "none"


class SolutionCount(NamedTuple):
    found: int
    decided: bool
    """False where the budget ran out first."""
    witnesses: list[Values]
    """The first two solutions."""
