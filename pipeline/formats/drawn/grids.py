"""Grids from a run of rows, whether their blanks are written out or left as empty space."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, takewhile
from math import isqrt
from statistics import mode

from pipeline.formats.drawn.placing import (
    REACH,
    Taken,
    first_paragraph,
    odd_row,
    place_rows,
    without_rulers,
)
from pipeline.formats.drawn.rows import Row
from pipeline.formats.drawn.spaced import are_trimmed, from_fields, from_spaces
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.plain.cells import is_map
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE
from pipeline.sudoku.catalog import box_shapes
from pipeline.sudoku.spelling import BLANKS
from pipeline.sudoku.symbols import LETTERS, STANDARD


def take_grids(rows: list[Row], size: int | None, keep: int = 0) -> Iterator[Find]:
    """Remove grids from the front of the rows until at most `keep` rows are left."""
    while len(rows) > keep:
        first = next((n for n, row in enumerate(rows) if row.has_cells), len(rows))
        if first == len(rows):
            del rows[: len(rows) - keep]
        elif first > MAX_SIZE:
            del rows[: first - MAX_SIZE]
        else:
            finds, count = _take(rows[: first + REACH], size)
            del rows[:count]
            yield from finds


def are_small_puzzles(rows: Sequence[Sequence[str]], size: int | None) -> bool:
    """Whether lines of 16 cells are 4x4 puzzles, and not the rows of a 16x16; likewise of 25.

    They are if they repeat symbols, as no row does, and half of them use only the first few.
    """
    width = mode(map(len, rows))
    side = isqrt(width + 1)
    if side not in (4, 5) or abs(width - side * side) > 1:
        return False
    if size:
        return side == size
    clues = [[cell.upper() for cell in row if cell.upper() not in BLANKS] for row in rows[:width]]
    if len(clues) == width and all(len(set(row)) == len(row) for row in clues):
        return False
    small = [set(STANDARD.for_size(side)), set(LETTERS.for_size(side))]
    fitting = sum(any(set(row) <= labels for labels in small) for row in clues if row)
    return 2 * fitting >= sum(map(bool, clues))


def _take(rows: list[Row], size: int | None) -> Taken:
    rows = _of_one_form(rows)
    paragraph = first_paragraph(rows)
    head = paragraph[:MAX_SIZE]
    is_double_spaced = len(head) == 1
    sample = [row for row in rows if row.has_cells][:MAX_SIZE] if is_double_spaced else head
    if are_small_puzzles([row.cells for row in sample], size):
        small = [row for row in head if not row.is_number]
        return [Draft(row.line, row.cells) for row in small], rows.index(head[-1]) + 1
    if sum(row.kind == "fields" for row in head) * 2 > len(head):
        # A lone number is a row only where an editor has trimmed the others too.
        if head[0].is_number and head[0].kind == "written" and not are_trimmed(head):
            return [], rows.index(head[0]) + 1
        taken = from_fields(rows, size)
    else:
        is_square = {len(row.cells) for row in head} == {len(head)} and len(head) >= MIN_SIZE
        may_be_spaced = _lacks_blanks(head) and not is_square
        taken = (may_be_spaced and from_spaces(rows, size)) or _from_written(rows)
    if taken:
        finds, count = taken
        return [_unless_doubled(find, rows[:count]) for find in finds], count
    if head[0].is_number:
        # Of a run of numbers, only the last few can begin a grid.
        numbers = list(takewhile(lambda row: row.is_number, filter(lambda r: r.has_cells, rows)))
        return [], rows.index(numbers[max(0, len(numbers) - MIN_SIZE)]) + 1
    return _misfit(rows, paragraph)


def _unless_doubled(find: Find, rows: list[Row]) -> Find:
    """With a row doubled, an empty one passes for a gap, and the count of rows comes out right."""
    if isinstance(find, Unreadable) or is_map(find.labels):
        return find
    side = isqrt(len(find.labels))
    own = [row for row in rows if row.line >= find.line and _could_be_a_row(row, side)]
    for above, row in pairwise(own if len(own) > side else ()):
        if row.cells == above.cells and not BLANKS.issuperset(row.cells):
            return Unreadable(row.line, "This row repeats the one above it. Remove it.")
    return find


def _could_be_a_row(row: Row, side: int) -> bool:
    return len(row.cells) == side if row.kind == "rule" else bool(row.text)


def _of_one_form(rows: list[Row]) -> list[Row]:
    """Up to where one-line 4x4 puzzles meet the rows of a small grid."""
    first = next(row for row in rows if row.has_cells)
    for n, row in enumerate(rows):
        if len(row.cells) != len(first.cells) and row.has_cells:
            short, long = sorted((first, row), key=lambda row: len(row.cells))
            if len(long.cells) == len(long.text) == 16 and len(short.cells) in (4, 6, 8, 9, 10):
                return rows[:n]
    return rows


def _lacks_blanks(rows: list[Row]) -> bool:
    cells = {cell.upper() for row in rows for cell in row.cells}
    # In a large grid, 0 and X can be values.
    has_large_values = any(len(cell) > 1 or cell.isalpha() for cell in cells - BLANKS)
    marks = BLANKS
    if has_large_values and not any(row.cells.count(mark) > 1 for row in rows for mark in "0xX"):
        marks -= {"0", "X"}
    return not cells & marks


def _from_written(rows: list[Row]) -> Taken | None:
    """Rows that spell every cell."""
    ragged: Taken | None = None
    for sheet in chain([rows], without_rulers(rows)):
        paragraph = [row for row in first_paragraph(sheet)[:MAX_SIZE] if len(row.cells) >= MIN_SIZE]
        side = mode(len(row.cells) for row in paragraph) if paragraph else 0
        marks = {cell for row in paragraph for cell in row.cells}
        placed = side and place_rows([_as_written(row, side, marks) for row in sheet], side)
        if not placed or side > MAX_SIZE:
            continue
        odd = [row for row in placed.rows if row.cells and len(row.cells) != side]
        if not odd:
            cells = [cell for row in placed.rows for cell in row.cells or ["."] * side]
            labels = "".join(cells) if max(map(len, cells)) == 1 else cells
            return [Draft(placed.rows[0].line, labels, box_width=_box(placed.rows))], placed.end
        # Up to a quarter of the rows can have slips. With more, this is no grid of that width.
        if 4 * len(odd) <= side and (side > MIN_SIZE or not _lacks_blanks(paragraph)):
            ragged = ragged or ([odd_row(odd[0], side)], placed.end)
    return ragged


def _as_written(row: Row, side: int, marks: set[str]) -> Row:
    """A line of dashes is an empty row where dashes are blanks; a short number is a title."""
    if len(row.cells) == side and row.kind != "rule":
        return row
    if row.kind == "rule" and len(row.cells) == side and row.cells[0] in marks:
        return Row(row.line, "written", row.text, [])
    if row.is_number and side > len(row.cells) + 1:
        return Row(row.line, "gap", "", [])
    return row if row.has_cells or row.kind == "gap" else Row(row.line, "rule", "", [])


def _box(rows: list[Row]) -> int | None:
    """The width of a box, where bars show it and the size leaves it open."""
    parts = [part for part in rows[0].text.split("|") if part.strip()]
    width, odd = divmod(len(rows), len(parts) or 1)
    shapes = box_shapes(len(rows))
    return width if not odd and len(shapes) > 1 and (width, len(parts)) in shapes else None


def _misfit(rows: list[Row], paragraph: list[Row]) -> Taken:
    width = mode(len(row.cells) for row in paragraph)
    end = rows.index(paragraph[-1]) + 1
    while (more := first_paragraph(rows[end:])) and len(paragraph) + len(more) <= width:
        paragraph, end = paragraph + more, rows.index(more[-1]) + 1
    first, last = paragraph[0].line, paragraph[-1].line
    if first == last:
        what = f"A line of {width} cells is neither a whole puzzle nor a row of one."
    else:
        what = f"The {len(paragraph)} rows up to line {last}, of about {width} cells, make no grid."
    return [Unreadable(first, f"{what} Give as many rows as columns, and mark each blank.")], end
