"""Recognises a board of several grids from a puzzle's labels, and takes out its gaps."""

from collections.abc import Sequence

from pipeline.errors import RequestError, option
from pipeline.sudoku.board import GAP, Board
from pipeline.sudoku.boards import BOARDS
from pipeline.sudoku.spelling import BLANKS

BUILT_IN = {Board(9, corners): name for name, corners in BOARDS.items()}
DIGITS = frozenset("123456789")
NO_CLUE = BLANKS | {"x", GAP}

AREAS = {board.area for board in BUILT_IN}
_MOST_SLIPS = 6


def grid_name(board: Board) -> str:
    """The start of a built-in variant's name."""
    return "-".join(filter(None, (f"{board.size}x{board.size}", BUILT_IN.get(board))))


def board_shown(labels: Sequence[str]) -> Board | None:
    """The built-in board that the labels plainly lie on, if any."""
    if (gaps := labels.count(GAP)) > 1:
        return _with_gaps(gaps, len(labels) - gaps)
    if len(labels) not in AREAS or not set(labels) <= DIGITS | NO_CLUE:
        return None
    fitting = [b for b in BUILT_IN if b.area == len(labels) and _fills(labels, b)]
    return fitting[0] if len(fitting) == 1 else None


def _with_gaps(gaps: int, cells: int) -> Board:
    """The board whose gaps the labels show. A near match will do, so that a slip can be named."""
    for board in BUILT_IN:
        if abs(len(board.cells) - cells) + abs(len(board.gaps) - gaps) <= _MOST_SLIPS:
            return board
    raise RequestError(
        f"No built-in board has {cells} cells and {gaps} gaps ({GAP}). "
        f"Correct the puzzle, or give its variant file with {option('variant')}."
    )


def _fills(labels: Sequence[str], board: Board) -> bool:
    """Whether the gaps are blank and a row repeats a digit, as that of one large grid cannot."""
    rows = ([labels[cell] for cell in row] for row in board.rows)
    return all(labels[gap] in NO_CLUE for gap in board.gaps) and any(map(repeats_a_digit, rows))


def repeats_a_digit(row: Sequence[str]) -> bool:
    return any(row.count(digit) > 1 for digit in DIGITS)


def without_gaps(labels: Sequence[str], board: Board) -> Sequence[str]:
    """A label for each cell, given one for each cell or one for each position with the gaps."""
    if len(labels) == len(board.cells):
        return labels
    for position, label in enumerate(labels):
        is_cell = position in board
        if label == GAP if is_cell else label.strip() not in NO_CLUE:
            raise RequestError(
                f"{board.cell_name(position)} holds {label[:20]!r}, where the board has "
                f"{'a cell' if is_cell else 'a gap'}. Correct it, or check {option('variant')}."
            )
    cells = [labels[cell] for cell in board.cells]
    return "".join(cells) if isinstance(labels, str) else cells
