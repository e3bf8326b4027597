"""A quick look at a puzzle, as text for a terminal."""

from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols


def sketch(puzzle: Puzzle, symbols: Symbols = STANDARD) -> str:
    """Rows of symbols, with a frame between rectangular boxes."""
    size, boxes = puzzle.variant.size, puzzle.variant.units_of_kind("box")
    labels = symbols.table(size)
    width = sum(cell < size for cell in min(unit.cells for unit in boxes)) if boxes else size
    cells = [labels[clue].rjust(len(symbols.labels[size - 1])) for clue in puzzle.clues]
    lines: list[str] = []
    for row in range(size):
        starts = range(row * size, (row + 1) * size, width)
        parts = [" ".join(cells[start : start + width]) for start in starts]
        if boxes and row and row % (size // width) == 0:
            lines.append("-+-".join("-" * len(part) for part in parts))
        lines.append(" | ".join(parts))
    return "\n".join(lines)
