"""Joins a puzzle with the finds that belong to it: its solution, game, regions and cages."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeGuard

from pipeline.formats.finds import Draft, Find, Unreadable
from pipeline.formats.plain.cells import clues_in, has_blanks, is_finished, is_map
from pipeline.sudoku.spelling import BLANKS


def is_overlay(find: Find) -> bool:
    """Whether a find is a map of regions or a list of cages, which lies over a puzzle's grid."""
    return isinstance(find, Draft) and (not find.labels or is_map(find.labels))


def is_open(find: Find) -> TypeGuard[Draft]:
    """Whether a find is a grid with blanks to fill."""
    if not isinstance(find, Draft):
        return False
    return has_blanks(find.labels) or not (is_finished(find.labels) or is_overlay(find))


def is_filled(find: Find) -> TypeGuard[Draft]:
    return isinstance(find, Draft) and is_finished(find.labels) and not is_overlay(find)


def with_overlay(puzzle: Find, overlay: Find) -> Draft | None:
    """The puzzle with these regions or cages. None if they are neither, or it has some already."""
    if isinstance(puzzle, Unreadable) or isinstance(overlay, Unreadable) or not is_overlay(overlay):
        return None
    if not overlay.labels:
        return None if puzzle.marks or is_overlay(puzzle) else puzzle._replace(marks=overlay.marks)
    is_free = not puzzle.regions and not (puzzle.labels and is_overlay(puzzle))
    return puzzle._replace(regions=overlay.labels) if is_free else None


def with_state(puzzle: Find, state: Find) -> Find:
    """The puzzle with a game of it in progress."""
    if isinstance(puzzle, Unreadable) or isinstance(state, Unreadable):
        return puzzle if isinstance(puzzle, Unreadable) else state
    candidates, notes = state.candidates or puzzle.candidates, state.notes or puzzle.notes
    return puzzle._replace(state=state.state or state.labels, candidates=candidates, notes=notes)


def goes_on(later: Find, earlier: Find) -> bool:
    """Whether one grid has every clue of the other, as its solution or a game of it has."""
    if isinstance(later, Unreadable) or isinstance(earlier, Unreadable) or earlier.candidates:
        return False
    pairs = zip(map(str.upper, later.labels), map(str.upper, earlier.labels), strict=True)
    is_alike = len(later.labels) == len(earlier.labels)
    return is_alike and all(clue in BLANKS or clue == own for own, clue in pairs)


def solutions_among(finds: Sequence[Find], is_one_record: bool = False) -> set[int]:
    """The places of the finished grids that complete a puzzle among the finds.

    A list may also have finished grids to be checked. So outside one record they are solutions
    only if most puzzles have one, and a grid that a record gives as its puzzle never is.
    """
    filled = [n for n, find in enumerate(finds) if is_filled(find)]
    # The finished grids with each clue, and of each size.
    holding: dict[object, set[int]] = defaultdict(set)
    puzzles = [f[1] for f in finds if is_open(f) or not f[1]] if filled else []
    for place in filled if puzzles else ():
        if isinstance(grid := finds[place], Draft) and (is_one_record or not grid.is_named):
            for trait in (0, len(grid.labels), *clues_in(grid.labels)):
                holding[trait].add(place)
    each = [set.intersection(*(holding[t] for t in (*clues_in(p), len(p)))) for p in puzzles]
    return set().union(*each) if is_one_record or 2 * sum(map(bool, each)) > len(each) else set()


def without_solutions(finds: list[Find], is_one_record: bool = False) -> list[Find]:
    solutions = solutions_among(finds, is_one_record)
    return [find for place, find in enumerate(finds) if place not in solutions]
