"""Grids in which a blank may be nothing at all: spreadsheets, and tables pasted from a page."""

import re
from itertools import pairwise
from math import gcd
from statistics import mode

from pipeline.formats.drawn.placing import (
    Taken,
    first_paragraph,
    fit_columns,
    odd_row,
    place_rows,
    without_rulers,
)
from pipeline.formats.drawn.rows import Row
from pipeline.formats.entry import Draft, Unreadable
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE
from pipeline.sudoku.catalog import box_shapes
from pipeline.sudoku.spelling import BLANKS

_SIDES = [side for side in range(MIN_SIZE, MAX_SIZE + 1) if box_shapes(side)]
_USUAL_SIDES = (4, 6, 9, 16, 25)


def from_fields(rows: list[Row], size: int | None) -> Taken | None:
    """Rows of a spreadsheet, which may have margins and may have lost their empty ends."""
    paragraph = first_paragraph(rows)[:MAX_SIZE]
    sheets = [*without_rulers(rows), rows]
    # Names on both sides round an empty corner, or numbers from 0 above empty blanks, are no clues.
    corner = paragraph[0].cells[0]
    has_empties = any("" in row.cells[:-1] for row in paragraph)
    is_from_zero = corner == "0" and has_empties and len(paragraph[0].cells) <= 9
    if (len(sheets) == 3 and not corner) or (len(sheets) > 1 and is_from_zero):
        sheets, rows = sheets[:1], sheets[0]
        paragraph = first_paragraph(rows)[:MAX_SIZE] or paragraph
    for gaps_are_rows in (False, True) if are_trimmed(paragraph) else (False,):
        for sheet in sheets:
            for side in _likely_sides(sheet, size):
                placed = place_rows(sheet, side, gaps_are_rows)
                cells = placed and _columns(placed.rows, side)
                if placed and cells and _could_be_values(cells, side, size):
                    return [Draft(placed.rows[0].line, cells)], placed.end
    side = mode(len(row.cells) for row in paragraph)
    placed = place_rows(rows, side)
    if not placed or not MIN_SIZE <= side <= MAX_SIZE or are_trimmed(paragraph):
        return None
    # A plain square with something wrong in it: let the error name the row or the cell.
    odd = [row for row in placed.rows if len(row.cells) != side]
    cells = [cell for row in placed.rows for cell in row.cells]
    if not odd and not _is_large_enough(cells, side, size):
        return None
    if not odd and _mixes_blanks(cells, side):
        cause = "This row has an empty cell, and other blanks are written out. Fill it in."
        return [Unreadable(placed.rows[cells.index("") // side].line, cause)], placed.end
    return [odd_row(odd[0], side) if odd else Draft(placed.rows[0].line, cells)], placed.end


def are_trimmed(rows: list[Row]) -> bool:
    """Whether blanks are empty fields, and an editor took them off the ends of the lines."""
    filled = [row.cells for row in rows if row.has_cells]
    every = [cell for cells in filled for cell in cells]
    return (
        all(cells[-1] for cells in filled) and "" in every and not _mixes_blanks(every, len(rows))
    )


def _likely_sides(rows: list[Row], size: int | None) -> list[int]:
    paragraph = first_paragraph(rows)[:MAX_SIZE]
    width = max((len(row.cells) for row in paragraph), default=0)
    used = max((sum(map(bool, row.cells)) for row in paragraph[:MIN_SIZE]), default=0)
    first = [size] if size else [width] if width in _USUAL_SIDES else []
    return first + [side for side in _SIDES if used <= side <= width + 2]


def _columns(rows: list[Row], side: int) -> list[str] | None:
    widths = {len(row.cells) for row in rows if row.has_cells}
    if not are_trimmed(rows) and (len(widths) != 1 or max(widths) < side):
        return None
    width = max(side, *widths)
    sheet = [(row.cells + [""] * width)[:width] for row in rows]
    columns = fit_columns([any(column) for column in zip(*sheet, strict=True)], rows)
    return None if columns is None else [cells[column] for cells in sheet for column in columns]


def _could_be_values(cells: list[str], side: int, size: int | None) -> bool:
    """Whether the clues bear out a size that was inferred from empty space."""
    labels = {cell.upper() for cell in cells} - BLANKS
    numbers = [int(label) for label in labels if label.isdecimal()]
    if _mixes_blanks(cells, side) or not _is_large_enough(cells, side, size):
        return False
    return len(labels) <= side and max(numbers, default=0) <= side


def _is_large_enough(cells: list[str], side: int, size: int | None) -> bool:
    """Nothing but 1 to 9 in more than nine rows is a 9x9 with its margins."""
    has_more = not BLANKS.union("123456789x").issuperset(cells) or 0 < cells.count("0") <= side
    return side <= 9 or side == size or has_more


def _mixes_blanks(cells: list[str], side: int) -> bool:
    """Where most blanks are written out, an empty cell shows that something has slipped.

    More than two rows' worth of either kind is a habit, and no slip.
    """
    return 0 < cells.count("") <= 2 * side < sum(cell in ("0", ".") for cell in cells)


def from_spaces(rows: list[Row], size: int | None) -> Taken | None:
    """A table in which only its place on the line tells a clue's column."""
    paragraph = first_paragraph(rows)[:MAX_SIZE]
    if "|" in paragraph[0].text:
        return _from_bars(rows, size)
    is_trimmed = len({len(row.text) for row in paragraph}) > 1 or len(paragraph) < MIN_SIZE
    rows = [row._replace(kind="written") if _is_row_of_spaces(row) else row for row in rows]
    for gaps_are_rows in (False, True) if is_trimmed else (False,):
        for side in [size] if size else _SIDES:
            placed = place_rows(rows, side, gaps_are_rows)
            cells = placed and _aligned_cells(placed.rows)
            if placed and cells and _is_spaced_grid(cells, side, size):
                return [Draft(placed.rows[0].line, cells)], placed.end
    return None


def _is_row_of_spaces(row: Row) -> bool:
    return row.kind == "gap" and len(row.text) > MIN_SIZE


def _is_spaced_grid(cells: list[str], side: int, size: int | None) -> bool:
    """Spaces stand for blanks only if some come before a clue; otherwise a row is just short."""
    has_inner_blank = any(not cells[n] and cells[n + 1] for n in range(side**2) if (n + 1) % side)
    return has_inner_blank and _could_be_values(cells, side, size)


def _aligned_cells(rows: list[Row]) -> list[str] | None:
    side, texts = len(rows), [row.text for row in rows]
    has_numbers = side > 9 and not any(re.search(r"\d{3}|[^\d\s]", text) for text in texts)
    words = [list(re.finditer(r"\d\d?" if has_numbers else r"\S", text)) for text in texts]
    from_left = [{word.start(): word[0] for word in row} for row in words]
    from_right = [{word.end() - 1: word[0] for word in row} for row in words]
    places = min(from_left, from_right, key=lambda places: len(set().union(*places)))
    used = sorted(set[int]().union(*places))
    if len(used) != side:
        pitch = gcd(*(place - used[0] for place in used)) or 2
        slots = range(used[0] % pitch, max(map(len, texts)), pitch)
        if len(slots) < side and slots[0] == used[0]:
            slots = range(used[0], used[0] + side * pitch, pitch)
        columns = fit_columns([slot in used for slot in slots], rows)
        if columns is None:
            return None
        used = [slots[column] for column in columns]
    return [row.get(place, "") for row in places for place in used]


def _from_bars(rows: list[Row], size: int | None) -> Taken | None:
    """Bars around each cell, as in Markdown, or around each box."""
    paragraph = first_paragraph(rows)
    is_framed = all(row.text.lstrip().startswith("|") for row in paragraph[:MAX_SIZE])
    parts = [_parts(row.text, is_framed) for row in paragraph[:MAX_SIZE]]
    count = mode(map(len, parts))
    if count >= MIN_SIZE and all(len(part.strip()) <= 2 for each in parts for part in each):
        fields = [
            row._replace(cells=[part.strip() for part in _parts(row.text, is_framed)])
            if row.kind == "written"
            else row
            for row in _without_empty_header(rows)
        ]
        return from_fields(fields, size)
    for side in [size] if size else sorted(_SIDES, key=lambda side: side != len(paragraph)):
        placed = count > 1 and side % count == 0 and place_rows(rows, side)
        cells = placed and _boxed_cells([_parts(row.text, is_framed) for row in placed.rows], side)
        if placed and cells and _is_spaced_grid(cells, side, size):
            is_open = len(box_shapes(side)) > 1 and count < side
            draft = Draft(placed.rows[0].line, cells, box_width=side // count if is_open else None)
            return [draft], placed.end
    return None


def _without_empty_header(rows: list[Row]) -> list[Row]:
    """Markdown wants a header, so a grid often stands under an empty one."""
    for header, rule in pairwise(rows):
        if header.has_cells:
            break
        if header.kind == "written" and rule.kind == "rule" and "+" not in rule.text:
            return [row._replace(kind="gap") if row is header else row for row in rows]
    return rows


def _parts(text: str, is_framed: bool) -> list[str]:
    text = text.replace("||", "|") if "| " in text and "|| " in text else text
    if is_framed:
        text = text.strip().removeprefix("|").removesuffix("|")
    return text.split("|")


def _boxed_cells(rows: list[list[str]], side: int) -> list[str] | None:
    """Each clue goes to the column whose share of the box's width it stands in."""
    count = len(rows[0])
    width, span = side // count, len(rows[0][1 if count > 2 else 0])
    if not 0 < width <= span or width * count != side or any(len(r) != count for r in rows):
        return None
    cells = [""] * (side * side)
    for box, part in enumerate(part for parts in rows for part in parts):
        aligned = part.rjust(span)[-span:] if box % count == 0 else part
        words = list(re.finditer(r"\S" if span < 3 * width else r"\S\S?", aligned))
        columns = [(word.start() + word.end()) * width // (2 * span) for word in words]
        is_whole = "".join(word[0] for word in words) == part.replace(" ", "")
        if not is_whole or len(set(columns)) < len(words) or max(columns, default=0) >= width:
            return None
        for word, column in zip(words, columns, strict=True):
            cells[box * width + column] = word[0]
    return cells
