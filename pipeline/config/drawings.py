"""Grids drawn as text: region maps, extra units and clue patterns."""

from pathlib import Path

from pipeline.errors import RequestError
from pipeline.sudoku.board import GAP, Board, Cells
from pipeline.text.decoding import read_text
from pipeline.text.fields import separators_in

MAX_DRAWING_BYTES = 100_000
EMPTY_MARKS = ".-_0\N{MIDDLE DOT}"


def read_drawing(text: str, board: Board, what: str) -> str:
    """The character drawn at each position, row by row. Spaces and frames are ignored."""
    width, height = board.width, board.height
    rows = [_marks(line, width) for line in text.splitlines() if not _is_frame(line)]
    rows = _without_captions(rows, board)
    drawn = [row for row in rows if row]
    if len(drawn) < height:
        # A spreadsheet saves an empty row of the drawing as separators alone.
        drawn = [row or "." * width for row in rows]
    if len(drawn) != height:
        raise RequestError(f"{what} has {len(drawn)} rows; draw {height}, with a dot for no mark.")
    marks = (_in_cells(row, number, board, what) for number, row in enumerate(drawn))
    return "".join(board.with_gaps("".join(marks)))


def _in_cells(row: str, number: int, board: Board, what: str) -> str:
    """A drawn row with a character for each column, though it may leave out a board's gaps."""
    cells = board.rows[number]
    if len(row) == len(cells):
        return row
    if len(row) != board.width:
        raise RequestError(
            f"Row {number + 1} of {what} has {len(row)} cells; "
            f"draw {len(cells)}, with a dot for no mark."
        )
    marks = dict(enumerate(row, number * board.width))
    for position, mark in marks.items():
        if position not in board and mark not in EMPTY_MARKS + GAP:
            raise RequestError(
                f"{what} marks {board.cell_name(position)}, where the board has a gap; remove it."
            )
    return "".join(marks[cell] for cell in cells)


def _without_captions(rows: list[str], board: Board) -> list[str]:
    """A drawing's rows without the titles and notes around them, if the rest is whole."""
    lengths = {board.width, len(board.rows[0]), len(board.rows[-1])}
    fitting = [place for place, row in enumerate(rows) if len(row) in lengths]
    inner = rows[fitting[0] : fitting[-1] + 1] if fitting else []
    return inner if board.height in (len(inner), len(fitting)) else rows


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
    cells = tuple(cell for cell in board.cells if drawing[cell] not in EMPTY_MARKS)
    if len(cells) in (0, len(board.cells)):
        raise RequestError(
            f"{path} marks {'every' if cells else 'no'} cell. "
            "Draw # where a clue goes and a dot elsewhere."
        )
    return cells
