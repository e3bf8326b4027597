"""Where a grid lies among rows and columns, some of which are empty.

An empty row may be part of the grid, a margin or a gap between boxes. A placing is given only
where just one fits.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pipeline.formats.drawn.rows import Row
from pipeline.formats.entry import Find, Unreadable
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE
from pipeline.sudoku.symbols import LETTERS, NUMBERS, NUMBERS_FROM_ZERO, STANDARD

REACH = 4 * MAX_SIZE  # No grid takes more lines, even with a rule and a gap after each row.
_RULERS = [list(symbols.labels) for symbols in (NUMBERS, NUMBERS_FROM_ZERO, LETTERS, STANDARD)]

Taken = tuple[list[Find], int]  # What the first lines hold, and how many lines that was.


class Placed(NamedTuple):
    rows: list[Row]
    end: int
    """How many lines that used up."""


def fit(is_used: Sequence[bool], side: int) -> Sequence[int] | None:
    """Which `side` of the places are the grid's."""
    used = [place for place, flag in enumerate(is_used) if flag]
    if len(used) == side:
        return used
    if not used:
        return None
    before, after = used[0], len(is_used) - 1 - used[-1]
    missing = side - (used[-1] + 1 - used[0])
    if missing < 0:
        return _between_boxes(is_used, side)
    if before + after < missing:
        return None
    if missing == 0 or before == 0:
        return range(used[0], used[0] + side)
    if after == 0 or before + after == missing:
        start = used[0] - min(before, missing)
        return range(start, start + side)
    return None


def fit_columns(is_used: Sequence[bool], rows: Sequence[Row]) -> Sequence[int] | None:
    """Where the rows have gaps between their boxes, the columns are likely to have them too."""
    side = len(rows)
    has_gaps = rows[-1].line - rows[0].line >= side
    return (has_gaps and _between_boxes(is_used, side)) or fit(is_used, side)


def _between_boxes(is_used: Sequence[bool], side: int) -> list[int] | None:
    """The places, if there is an empty one between each two boxes."""
    for group in range(2, side // 2 + 1):
        is_spaced = side % group == 0 and len(is_used) == side + side // group - 1
        if is_spaced and not any(is_used[group :: group + 1]):
            return [place for place in range(len(is_used)) if (place + 1) % (group + 1)]
    return None


def place_rows(rows: Sequence[Row], side: int, gaps_are_rows: bool = False) -> Placed | None:
    """The first grid's rows. It ends where a run of rows with cells ends."""
    first = next((n for n, row in enumerate(rows) if row.has_cells), len(rows))
    gaps = [n for n in range(first) if rows[n].kind == "gap" and not gaps_are_rows]
    start = gaps[-1] + 1 if gaps else 0
    places: list[int] = []
    used, is_parted = 0, False
    for n in range(start, len(rows)):
        if rows[n].kind != "rule" and (gaps_are_rows or rows[n].kind != "gap"):
            places.append(n)
        used += rows[n].has_cells
        is_parted = is_parted or (rows[n].kind == "gap" and not gaps_are_rows)
        if used > side and (is_parted or gaps_are_rows):
            return None
        following = next((row for row in rows[n + 1 : n + 4] if row.kind != "rule"), None)
        if not places or places[-1] != n or not _ends_run(rows[n], following, gaps_are_rows):
            continue
        if is_parted and following and following.kind != "gap":
            continue  # This would be the end of one grid with the start of the next.
        is_used = [rows[place].has_cells for place in places]
        chosen = fit(is_used, side)
        if chosen is None and used > side:
            if following and following.kind != "gap":
                continue
            # Grids with nothing between them: the run is a whole number of them, or has no end.
            is_whole = len(places) % side == 0 or places[-1] - places[0] >= REACH - MAX_SIZE
            if not is_whole or any(row.kind == "gap" for row in rows[places[0] : places[side]]):
                return None
            chosen = range(side)
        if chosen is not None:
            return _placed(rows, [places[k] for k in chosen])
    return None


def _placed(rows: Sequence[Row], places: list[int]) -> Placed | None:
    """None if double-spaced rows have a wider gap before their last, which is the next grid's."""
    *steps, last = (below - above for above, below in pairwise(places))
    are_gaps = all(row.kind == "gap" for row in rows[places[-2] + 1 : places[-1]])
    if are_gaps and last > max(steps) and min(steps) > 1:
        return None
    return Placed([rows[place] for place in places], places[-1] + 1)


def _ends_run(row: Row, following: Row | None, gaps_are_rows: bool) -> bool:
    """Whether a grid could end here, taking in the empty rows that follow its last clue."""
    if following is None or (following.kind == "gap" and not gaps_are_rows):
        return True
    return not row.has_cells and following.has_cells


def first_paragraph(rows: list[Row]) -> list[Row]:
    """The first rows with cells that no gap parts."""
    paragraph: list[Row] = []
    for row in rows:
        if row.kind == "gap" and paragraph:
            break
        if row.has_cells:
            paragraph.append(row)
    return paragraph


def without_rulers(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows without the numbers or letters that may name their columns, or themselves."""
    filled = [row for row in rows if row.has_cells]
    top = [cell.upper() for cell in filled[0].cells if cell]
    has_ruler = len(top) >= MIN_SIZE and any(top == ruler[: len(top)] for ruler in _RULERS)
    if has_ruler:
        rows = [Row(row.line, "gap", "", []) if row is filled[0] else row for row in rows]
    names = [row.cells[0].upper() for row in filled[has_ruler:][:MIN_SIZE]]
    if any(names == ruler[:MIN_SIZE] for ruler in _RULERS):
        yield [row._replace(cells=row.cells[1:], text="") if row.has_cells else row for row in rows]
    if has_ruler:
        yield rows


def odd_row(row: Row, side: int) -> Unreadable:
    return Unreadable(
        row.line,
        f"This row has {len(row.cells)} cells, and the others in its grid have {side}. "
        "Give one symbol or blank for each cell.",
    )
