"""Which field of a record is the puzzle. Rows, objects, elements and links all come here.

Names say where to look first, and the grids themselves decide: of two, the puzzle is the one whose
clues the other has too. Every field that holds no grid goes to `statements`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.plain.cells import ID_SHARE, clues_in, goes_on_from, is_finished, is_map
from pipeline.formats.records.literals import Node, Value
from pipeline.formats.records.names import PUZZLE_NAMES, Role, plain_name, role_of
from pipeline.formats.records.statements import heeding, is_count

FindsIn = Callable[[int], list[Find]]  # What the field at a place holds.
_Held = dict[int, list[Find]]


class Layout(NamedTuple):
    """The places of a record's fields, by their roles."""

    keys: tuple[str, ...]
    puzzles: tuple[int, ...]
    """The likeliest first."""
    others: tuple[int, ...]
    states: tuple[int, ...]
    solutions: tuple[int, ...]
    statements: tuple[int, ...]
    rest: tuple[int, ...]
    """Unlikely places, though a list of puzzles may stand under `difficulty` or `category`."""


@lru_cache(maxsize=256)
def layout_of(keys: tuple[str, ...]) -> Layout:
    def places(*roles: Role) -> tuple[int, ...]:
        return tuple(place for place, key in enumerate(keys) if role_of(key) in roles)

    puzzles = sorted(places(Role.PUZZLE), key=lambda n: PUZZLE_NAMES.index(plain_name(keys[n])))
    silent = (Role.PUZZLE, Role.STATE, Role.SOLUTION, Role.IDLE)
    return Layout(
        keys,
        tuple(puzzles),
        places(Role.OTHER),
        places(Role.STATE),
        places(Role.SOLUTION),
        places(*set(Role).difference(silent)),
        places(Role.STATE, Role.IDLE, Role.KIND, Role.RULES),
    )


def read_record(layout: Layout, values: Sequence[Value], finds_in: FindsIn) -> list[Find]:
    """Empty if no field holds a puzzle, which the caller must report where one was due."""
    held = _held(layout, values, finds_in)
    grids = set(held)
    if all(map(_is_one_finished, held.values())):
        if not _look_further(layout, values, finds_in, held):
            return []
        grids.update(held)
    finds = _puzzles_among(layout, held) if len(held) > 1 else next(iter(held.values()))
    if _is_one_finished(finds):
        finds = [_doubting(finds[0], layout, values, grids)]
    for place in layout.states:
        if place not in grids:
            for state in (s for s in finds_in(place) if not _is_id([s], _length(finds))):
                finds = [with_state(find, state) for find in finds]
    for place in layout.statements:
        if place not in grids and values[place]:
            finds = [heeding(find, layout.keys[place], values[place]) for find in finds]
    return finds


def _held(layout: Layout, values: Sequence[Value], finds_in: FindsIn) -> _Held:
    held = {place: found for place in layout.puzzles + layout.others if (found := finds_in(place))}
    if not held and not layout.puzzles:
        lists = (n for n in layout.rest if n in layout.states or isinstance(values[n], Node))
        return {place: found for place in lists if (found := finds_in(place))}
    if len(held) < 2:
        return held
    longest = max(map(_length, held.values()))
    return {
        n: finds for n, finds in held.items() if n in layout.puzzles or not _is_id(finds, longest)
    }


def with_state(find: Find, state: Find) -> Find:
    if isinstance(find, Unreadable):
        return find
    if isinstance(state, Unreadable):
        return state
    return find._replace(
        state=state.state or state.labels,
        candidates=state.candidates or find.candidates,
        notes=state.notes or find.notes,
    )


def _length(finds: list[Find]) -> int:
    return len(finds[0].labels) if isinstance(finds[0], Draft) else 0


def _is_id(finds: list[Find], longest: int) -> bool:
    """A long number or a time can pass for cells, but is far shorter than the grid beside it."""
    return len(finds) == 1 and 0 < _length(finds) < ID_SHARE * longest


def _is_one_finished(finds: list[Find]) -> bool:
    return len(finds) == 1 and isinstance(finds[0], Draft) and is_finished(finds[0].labels)


def _look_further(layout: Layout, values: Sequence[Value], finds_in: FindsIn, held: _Held) -> bool:
    """A finished grid may be the answer to a puzzle that is elsewhere. False if that is lost."""
    finished = [finds[0].labels for finds in held.values() if isinstance(finds[0], Draft)]
    for place in layout.solutions + layout.states if finished else ():
        for find in finds_in(place)[:1]:
            if isinstance(find, Unreadable) or is_finished(find.labels):
                continue
            if all(goes_on_from(grid, find.labels) for grid in finished):
                held[place] = [find]
                return True
    missing = (values[place] for place in layout.puzzles if place not in held)
    # `clues` and `cells` may be counts.
    return bool(held) and all(map(is_count, missing))


def _doubting(finished: Find, layout: Layout, values: Sequence[Value], grids: set[int]) -> Find:
    for place in layout.others:
        if place not in grids and not values[place] and isinstance(finished, Draft):
            key = layout.keys[place][:30]
            return finished.noting(
                f"`{key}` is empty, so the finished grid was taken as the puzzle."
            )
    return finished


def _puzzles_among(layout: Layout, held: _Held) -> list[Find]:
    """Fold solutions, games in progress and maps into the grids that they belong to."""
    named = set(layout.puzzles)
    grids = {n: finds[0] for n, finds in held.items() if len(finds) == 1}
    drafts = {n: find for n, find in grids.items() if isinstance(find, Draft)}
    clues = {place: clues_in(draft.labels) for place, draft in drafts.items()}
    for place in sorted(drafts, key=lambda place: len(clues[place]))[::-1]:
        labels, rest = drafts[place].labels, (n for n in drafts if n != place and n in held)
        alike = [n for n in rest if len(drafts[n].labels) == len(labels)]
        earlier = [n for n in alike if clues[n] <= clues[place] and (clues[n] or n in named)]
        if earlier:
            base = earlier[0]
            if not is_finished(labels):
                held[base] = [with_state(held[base][0], held[place][0])]
            named.update([base] if place in named else [])
            del held[place]
        elif alike and place not in named and (is_map(labels) or not clues[place]):
            held.update({n: [heeding(held[n][0], "regions", " ".join(labels))] for n in alike})
            del held[place]
    return _named_first(layout, held, named)


def _named_first(layout: Layout, held: _Held, named: set[int]) -> list[Find]:
    """Beside one puzzle that is named as such, another grid is more likely a mask than a puzzle."""
    puzzles = [find for place in held if place in named for find in held[place]]
    strays = [place for place in held if place not in named]
    if len(puzzles) != 1 or _is_one_finished(puzzles):
        return puzzles + [find for place in strays for find in held[place]]
    (puzzle,) = puzzles
    for key in (layout.keys[place][:30] for place in strays):
        if isinstance(puzzle, Draft):
            puzzle = puzzle.noting(f"`{key}` holds another grid, which was not read.")
    return [puzzle]
