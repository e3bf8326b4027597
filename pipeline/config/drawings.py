"""Grids drawn as text: region maps, extra units and clue patterns."""

from pathlib import Path

from pipeline.errors import RequestError
from pipeline.sudoku.board import Board, Cells
from pipeline.text.decoding import read_text
from pipeline.text.fields import separators_in

MAX_DRAWING_BYTES = 100_000
EMPTY_MARKS = ".-_0\N{MIDDLE DOT}"


def read_drawing(text: str, board: Board, what: str) -> str:
    """The character drawn in each cell, row by row. Spaces and frames are ignored."""
    size = board.size
    rows = [_marks(line, size) for line in text.splitlines() if not _is_frame(line)]
    rows = _without_captions(rows, size)
    drawn = [row for row in rows if row]
    if len(drawn) < size:
        # A spreadsheet saves an empty row of the drawing as separators alone.
        drawn = [row or "." * size for row in rows]
    if len(drawn) != size:
        raise RequestError(f"{what} has {len(drawn)} rows; draw {size}, with a dot for no mark.")
    for number, row in enumerate(drawn, 1):
        if len(row) != size:
            raise RequestError(
                f"Row {number} of {what} has {len(row)} cells; draw {size}, with a dot for no mark."
            )
    return "".join(drawn)


def _without_captions(rows: list[str], size: int) -> list[str]:
    """Less the titles and notes around a drawing, if what they surround is whole."""
    fitting = [place for place, row in enumerate(rows) if len(row) == size]
    inner = rows[fitting[0] : fitting[-1] + 1] if fitting else []
    return inner if size in (len(inner), len(fitting)) else rows


def _is_frame(line: str) -> bool:
    marks = "".join(line.split())
    return not line.strip(" ") or ("+" in marks and not marks.strip("+-=|"))


def _marks(line: str, size: int) -> str:
    separator = next(iter(separators_in(line)), None)
    if separator is None or line.count(separator) < size - 1:
        return "".join(line.replace("|", " ").split())
    cells = [cell.strip(' "') for cell in line.split(separator)]
    if not any(cells):
        return ""
    return "".join(cell or "." for cell in cells[:size]) + "".join(cells[size:])


def read_pattern(path: Path, board: Board) -> Cells:
    """The cells of a drawn shape: every one that has a mark."""
    drawing = read_drawing(read_text(path, MAX_DRAWING_BYTES), board, str(path))
    cells = tuple(cell for cell, mark in enumerate(drawing) if mark not in EMPTY_MARKS)
    if len(cells) in (0, len(board.cells)):
        raise RequestError(
            f"{path} marks {'every' if cells else 'no'} cell. "
            "Draw # where a clue goes and a dot elsewhere."
        )
    return cells
