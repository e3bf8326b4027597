"""Which fields of a record hold puzzles. Rows, objects, elements, lines and links all come here.

Each find in a field comes out as a puzzle or a fault, or is claimed by a puzzle of the record as
its solution, its game in progress, its regions or its cages. The other fields go to `statements`.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from pipeline.formats.claiming import (
    goes_on,
    is_filled,
    is_open,
    with_overlay,
    with_state,
    without_solutions,
)
from pipeline.formats.finds import Draft, Find, Leftover, Unreadable
from pipeline.formats.plain.cells import could_be_a_puzzle
from pipeline.formats.records.names import FieldRole, role_of
from pipeline.formats.records.statements import apply_field, is_count, noting_unread, under_rule
from pipeline.formats.records.tree import Value, line_of

FindsIn = Callable[[int], list[Find]]  # Given a field's index, returns the finds in that field.
_Held = dict[int, list[Find]]

# Fields with these names belong to a record's puzzle, whatever they hold.
_CLAIMED = (
    FieldRole.SOLUTION,
    FieldRole.IDLE,
    FieldRole.MARKS,
    FieldRole.REGIONS,
    FieldRole.CANDIDATES,
)
_SILENT = (FieldRole.PUZZLE, FieldRole.STATE, FieldRole.SOLUTION, FieldRole.IDLE)
_LONGEST_ID = 32  # The most characters of an id, or of a remark in a puzzle's place.
_MOST_PARTS = 8  # A record with more grids than this is a collection.
_SMALL_GRID = re.compile(r"[0-4]{16}|[0-5]{25}|.*[.*_?x].*[.*_?x].*[.*_?x].*")


class Layout(NamedTuple):
    """The indexes of a record's fields, grouped by what their names say."""

    keys: tuple[str, ...]
    roles: tuple[FieldRole, ...]
    puzzles: tuple[int, ...]
    others: tuple[int, ...]
    """The other fields that may hold puzzles."""
    claimed: tuple[int, ...]
    """The fields that are searched only if the record names no puzzle of its own."""
    statements: tuple[int, ...]


@lru_cache(maxsize=64)
def layout_of(keys: tuple[str, ...], puzzles: tuple[int, ...] = ()) -> Layout:
    """The layout for these keys. The fields at `puzzles` hold puzzles, whatever their names."""
    roles = tuple(FieldRole.PUZZLE if n in puzzles else role_of(key) for n, key in enumerate(keys))
    places = range(len(keys))
    statements = (n for n in places if roles[n] not in _SILENT)
    return Layout(
        keys,
        roles,
        tuple(n for n in places if roles[n] is FieldRole.PUZZLE),
        tuple(n for n in places if roles[n] not in (FieldRole.PUZZLE, *_CLAIMED)),
        tuple(n for n in places if roles[n] in _CLAIMED),
        tuple(
            sorted(statements, key=lambda n: roles[n] not in (FieldRole.VARIANT, FieldRole.MARKS))
        ),
    )


def read_record(layout: Layout, values: Sequence[Value], finds_in: FindsIn) -> list[Find]:
    """The finds of one record. If there are none and a puzzle was due, the caller reports that."""
    held: _Held = {}
    has_own = False
    for place in layout.puzzles:
        if finds := finds_in(place):
            held[place] = finds
            # A list of one is a collection, like a list of many.
            has_own |= len(finds) == 1 and is_open(finds[0]) and not _is_lone(values[place])
    for place in layout.others if has_own else layout.others + layout.claimed:
        finds = finds_in(place) if values[place] else []
        if finds and (meant := _meant(finds, layout.keys[place], layout.roles[place])):
            held[place] = meant
    read = set(held)
    finds = [find for own in held.values() for find in own]
    is_lone = len(finds) == 1 and (has_own or (not layout.puzzles and is_open(finds[0])))
    if not (is_lone or (len(held) == 1 and finds[1:])):
        finds = _claimed(layout, values, held, read)
    for place in layout.statements:
        if values[place] and place not in read:
            finds = [apply_field(find, layout.keys[place], values[place]) for find in finds]
    return finds


def no_puzzle(value: Value, line: int) -> Unreadable:
    """The fault for a value that stands where a puzzle was due."""
    line = line_of(value, line)
    if isinstance(value, dict):
        keys = ", ".join(f"`{key[:20]}`" for key in list(value)[:4])
        return Leftover(line, f"a record that has {keys or 'no keys'} and holds no puzzle")
    if len(str(value)) > _LONGEST_ID:
        return Leftover(line, "a value in a puzzle's place that holds no puzzle")
    return Unreadable(line, f"{value or ''!r} holds no puzzle. Give every cell, or remove it.")


def _meant(finds: list[Find], key: str, role: FieldRole) -> list[Find]:
    """The finds in a field that is not named as a puzzle, unless they are what its name says."""
    if role in (FieldRole.OTHER, FieldRole.STATE):
        return [] if len(finds) == 1 and _is_id(finds[0]) else finds
    puzzles = [f for f in finds if is_open(f) and could_be_a_puzzle(f.labels) and not _is_id(f)]
    has_cages = any(isinstance(find, Draft) and find.marks for find in finds)
    if not (puzzles or has_cages):
        return []
    if role is FieldRole.SOLUTION:
        return [find for find in finds if not is_filled(find)]
    return [under_rule(find, key) for find in finds] if role is FieldRole.RULE else finds


def _is_lone(value: Value) -> bool:
    return isinstance(value, list) and len(value) == 1


def _is_id(find: Find) -> bool:
    """Whether a find is really an id or a time, whose digits can pass for cells."""
    if not isinstance(find, Draft) or not isinstance(find.labels, str):
        return False
    labels = find.labels
    is_short = 0 < len(labels) <= _LONGEST_ID
    return is_short and not _SMALL_GRID.fullmatch(labels) and not could_be_a_puzzle(labels)


def _claimed(layout: Layout, values: Sequence[Value], held: _Held, read: set[int]) -> list[Find]:
    """The record's finds, after each puzzle has claimed its solution, game, regions and cages.

    A field that holds only stray data is removed from `read`, so that it gets a note.
    """
    singles = [place for place in held if len(held[place]) == 1]
    named = held.keys() & layout.puzzles
    for base, place in permutations(singles, 2) if len(singles) <= _MOST_PARTS else ():
        if {base, place} <= held.keys() and (whole := _taking(layout, held, base, place, named)):
            held[base] = [whole]
            del held[place]
            if place in named:
                named.add(base)
    has_named = any(isinstance(find, Draft) for n in named for find in held.get(n, ()))
    # Beside a named puzzle, a grid that cannot be a puzzle is a mask or the like.
    strays = [n for n in held if has_named and n not in named and all(map(_is_stray, held[n]))]
    finds = [find for place in sorted(held) if place not in strays for find in held[place]]
    finds = sorted(without_solutions(finds, len(finds) <= len(held)), key=lambda find: find.line)
    if any(isinstance(find, Unreadable) for find in finds) and not any(map(is_open, finds)):
        finds = [find for find in finds if not is_filled(find)]  # The unread puzzle's solution.
    for place in strays:
        finds = [noting_unread(find, layout.keys[place]) for find in finds]
        read.remove(place)
    if len(finds) != 1 or not isinstance(lone := finds[0], Draft):
        return finds
    if is_open(lone) and layout.roles[min(held)] is not FieldRole.STATE:
        return finds
    # A finished grid or a game never stands in for a missing puzzle, though `clues` may be a count.
    if lone.labels and not all(n in read or is_count(values[n]) for n in layout.puzzles):
        return []
    empty = [
        layout.keys[n]
        for n in layout.others
        if layout.roles[n] is FieldRole.OTHER and not values[n]
    ]
    if empty and is_filled(lone):
        lone = lone.noting(f"`{empty[0][:30]}` is empty, so the finished grid was taken instead.")
    is_own_killer = not lone.labels and any(layout.keys)
    return [lone._replace(is_named=True) if named or is_own_killer else lone]


def _taking(layout: Layout, held: _Held, base: int, place: int, named: set[int]) -> Find | None:
    """The puzzle in the field `base`, joined with the grid in `place` if that belongs to it."""
    (puzzle,), (part,), roles = held[base], held[place], layout.roles
    has_other = any(is_open(held[n][0]) for n in named & held.keys())
    is_mask = has_other and base not in named and _is_stray(puzzle)
    if is_filled(puzzle) or is_mask or roles[base] is FieldRole.STATE:
        return None
    if roles[place] is FieldRole.STATE:
        return with_state(puzzle, part)
    if is_filled(part):  # Where the puzzle is damaged, its solution is still no puzzle.
        is_damaged = is_open(puzzle) and _is_stray(puzzle)
        return puzzle if is_damaged or goes_on(part, puzzle) else None
    is_free = base in named or (isinstance(part, Draft) and not part.is_named)
    if is_free and (whole := with_overlay(puzzle, part)):
        return whole
    # Without a name to say so, a grid that goes on from a puzzle may be an easier puzzle.
    is_twin = layout.keys[base] == layout.keys[place] and goes_on(puzzle, part)
    is_apart = any(isinstance(f, Draft) and (f.rules or f.marks) for f in (puzzle, part))
    is_game = named & {base, place} and not (is_twin or is_apart) and goes_on(part, puzzle)
    return with_state(puzzle, part) if is_game else None


def _is_stray(find: Find) -> bool:
    if isinstance(find, Draft):
        return not find.marks and not could_be_a_puzzle(find.labels, has_clues=True)
    return isinstance(find, Leftover)
