"""Draws a puzzle as plain text, for a terminal."""

from pipeline.sudoku.board import GAP
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.rules import RULES
from pipeline.sudoku.symbols import STANDARD, Symbols


def sketch(puzzle: Puzzle, symbols: Symbols = STANDARD, numbered: bool = False) -> str:
    """Rows of symbols, with a frame between rectangular boxes. Marks are left out.

    `numbered` rows and columns let a reader find a cell on a board of several grids.
    """
    variant, board = puzzle.variant, puzzle.variant.board
    wide, high = board.width, board.height
    if boxes := variant.units_of_kind("box"):
        (top, left), (bottom, right) = map(board.place, (boxes[0].cells[0], boxes[0].cells[-1]))
        wide, high = right - left + 1, bottom - top + 1
    labels = symbols.table(variant.size) | {GAP: ""}
    room = max(len(symbols.labels[variant.size - 1]), 2 if numbered else 0)

    def parts(cells: list[str]) -> list[str]:
        padded = [cell.rjust(room) for cell in cells]
        return [" ".join(padded[start : start + wide]) for start in range(0, board.width, wide)]

    lines = []
    if numbered:
        lines.append(("", "   ".join(parts([str(n + 1) for n in range(board.width)]))))
    for row in range(board.height):
        shown = parts([labels[c] for c in puzzle.clues[row * board.width :][: board.width]])
        if row and row % high == 0:
            lines.append(("", "-+-".join("-" * len(part) for part in shown)))
        lines.append((str(row + 1), " | ".join(shown)))
    return "\n".join((f"{name:>2}  {line}" if numbered else line).rstrip() for name, line in lines)


def list_rules(puzzle: Puzzle) -> str:
    """A line for each rule that holds for all cells, and for each mark with its value and cells."""
    board, words = puzzle.variant.board, puzzle.variant.words
    rules = [f"{word}: {RULES[word].summary}" for word in words if RULES[word].ban]
    marks = [
        f"{mark.noun}{'' if mark.value is None else f' {mark.value}'}: "
        f"{' '.join(map(board.cell_name, mark.cells))}"
        for mark in puzzle.rules.marks
    ]
    return "\n".join(rules + marks)
