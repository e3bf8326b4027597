"""How each unit of a variant is shown in black and white, and the rules in the same terms.

There is one shade of grey to give away. Windows and extra units have the first claim on it, then
the first set of overlaid boxes, then the diagonals. What is left over is drawn with lines.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, groupby, product
from string import ascii_lowercase

from pipeline.pages.canvas.surface import Box
from pipeline.sudoku.board import Board
from pipeline.sudoku.units import Unit
from pipeline.sudoku.variant import Variant

OUTLINES = ("dashed", "dotted")
_TIMES, _DASH = "\N{MULTIPLICATION SIGN}", "\N{EN DASH}"
# Lower case, and without the letters that pass for digits.
_LETTERS = [letter for letter in ascii_lowercase if letter not in "lo"]
_TAGS = _LETTERS + ["".join(pair) for pair in product(_LETTERS, repeat=2)]


@dataclass
class Markings:
    walled: Sequence[Unit] = ()
    """Units with a heavy border."""
    shaded: set[int] = field(default_factory=set)
    outlined: list[list[Unit]] = field(default_factory=list)
    """Sets of overlaid boxes, in the order of OUTLINES."""
    struck: Sequence[Unit] = ()
    """Units with a line through them."""
    tags: dict[int, str] = field(default_factory=dict)
    """Small letters in the corners of cells, one for each unit that shade cannot set apart."""
    groups: list[str] = field(default_factory=list)
    """What a reader calls each kind of unit beyond rows, columns and walled ones."""


@lru_cache(maxsize=64)
def markings_of(variant: Variant) -> Markings:
    board = variant.board
    walls = _layers(variant.units_of_kind("box", "region"))
    markings = Markings(walled=walls[0] if walls else ())
    overlays = walls[1:] + _layers(variant.units_of_kind("overlay"))
    tiled = [layer for layer in overlays if _shape(layer, board)][: len(OUTLINES)]
    loose = [unit for layer in overlays if layer not in tiled for unit in layer]
    _mark_extras(markings, [*variant.units_of_kind("window", "extra"), *loose], board)
    for layer in tiled:
        _mark_overlay(markings, layer, board)
    _mark_diagonals(markings, variant.units_of_kind("diagonal"))
    return markings


def rules_of(variant: Variant, symbols: Sequence[str]) -> str:
    """The rules in a sentence or two."""
    markings = markings_of(variant)
    units = ["row", "column"]
    if markings.walled or variant.jigsaw:
        shape = _shape(markings.walled, variant.board)
        box = f"bold {shape} box" if markings.groups else f"{shape} box"
        units.append(box if shape else "bold-edged region")
    rules = f"Fill the grid so that every {_listed(units)} contains {_spelled(symbols)}."
    return rules + (f" So must {_listed(markings.groups)}." if markings.groups else "")


def noun_for(symbols: Sequence[str]) -> str:
    joined = "".join(symbols)
    return "number" if joined.isdigit() else "letter" if joined.isalpha() else "symbol"


def _spelled(symbols: Sequence[str]) -> str:
    """Such as `the symbols 1-9 and A-G`."""
    places = [int(symbol) if symbol.isdecimal() else ord(symbol[0]) for symbol in symbols]
    by_run = groupby(range(len(symbols)), lambda index: places[index] - index)
    words: list[str] = []
    for run in ([symbols[index] for index in indexes] for _, indexes in by_run):
        words += [run[0] + _DASH + run[-1]] if len(run) > 2 else run
    return f"the {noun_for(symbols)}s {_listed(words)}"


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def bounds(unit: Unit, board: Board) -> Box:
    """The smallest box around a unit, in cells."""
    rows, columns = zip(*(board.place(cell) for cell in unit.cells), strict=True)
    left, top = min(columns), min(rows)
    return Box(left, top, max(columns) - left + 1, max(rows) - top + 1)


def _mark_extras(markings: Markings, units: Sequence[Unit], board: Board) -> None:
    if not units:
        return
    cover = Counter(cell for unit in units for cell in unit.cells)
    if len(cover) < len(board.cells):
        markings.shaded = set(cover)
    if len(units) == 1:
        markings.groups.append(f"the {board.size} shaded cells")
    elif _are_islands(units, board):
        shape = _shape(units, board)
        markings.groups.append(f"each shaded {shape} window" if shape else "each shaded area")
    else:
        for tag, unit in zip(_TAGS, units, strict=False):
            for cell in unit.cells:
                markings.tags[cell] = f"{markings.tags.get(cell, '')} {tag}".lstrip()
        markings.groups.append("each set of cells with the same small letter")


def _mark_overlay(markings: Markings, boxes: list[Unit], board: Board) -> None:
    shape = _shape(boxes, board)
    if markings.shaded or len(boxes) * board.size < len(board.cells):
        markings.groups.append(f"each {OUTLINES[len(markings.outlined)]} {shape} box")
        markings.outlined.append(boxes)
        return
    for unit in boxes:
        left, top, width, height = bounds(unit, board)
        if (left // width + top // height) % 2:
            markings.shaded.update(unit.cells)
    markings.groups.append(f"each grey or white {shape} block")


def _mark_diagonals(markings: Markings, diagonals: Sequence[Unit]) -> None:
    if not diagonals:
        return
    each = "each" if diagonals[1:] else "the"
    if markings.shaded:
        markings.struck = diagonals
        markings.groups.append(f"{each} diagonal marked with a line")
    else:
        markings.shaded = {cell for unit in diagonals for cell in unit.cells}
        markings.groups.append(f"{each} shaded diagonal")


def _layers(units: Iterable[Unit]) -> list[list[Unit]]:
    """The units, in sets within which none overlaps another."""
    layers: list[list[Unit]] = []
    for unit in units:
        cells = set(unit.cells)
        free = (layer for layer in layers if all(cells.isdisjoint(u.cells) for u in layer))
        if (layer := next(free, None)) is None:
            layers.append(layer := [])
        layer.append(unit)
    return layers


def _shape(units: Sequence[Unit], board: Board) -> str | None:
    """Width by height, if the units are all that rectangle."""
    shapes = {bounds(unit, board)[2:] for unit in units}
    if len(shapes) != 1:
        return None
    width, height = shapes.pop()
    return f"{width}{_TIMES}{height}" if width * height == board.size else None


def _are_islands(units: Sequence[Unit], board: Board) -> bool:
    """Whether each is one piece that shares neither a cell nor an edge with another."""
    around = [{n for cell in u.cells for n in (cell, *board.neighbours(cell))} for u in units]
    pairs = combinations(zip(around, units, strict=True), 2)
    apart = all(near.isdisjoint(other.cells) for (near, _), (_, other) in pairs)
    return apart and all(len(board.piece_of(unit.cells)) == board.size for unit in units)
