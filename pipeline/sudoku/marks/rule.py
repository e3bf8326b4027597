"""A rule is what one word of a variant's name adds to its units: kinds of mark, or a ban."""

from typing import NamedTuple

from pipeline.sudoku.board import MAX_SIZE
from pipeline.sudoku.marks.ban import Ban
from pipeline.sudoku.marks.mark import Mark


class Rule(NamedTuple):
    title: str
    """Its name on a page, as a phrase."""
    summary: str
    """Its line in `pipeline variants`."""
    marks: tuple[type[Mark], ...] = ()
    ban: Ban | None = None
    largest_size: int = MAX_SIZE
