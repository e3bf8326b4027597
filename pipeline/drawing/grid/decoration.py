"""Greys that mean nothing and only help the eye: on every other box, and under clues."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.drawing.canvas.geometry import Box, Frame
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.grid.markings import shape_of
from pipeline.drawing.grid.shapes import bounds, strips
from pipeline.drawing.grid.tints import tints
from pipeline.drawing.style import Style
from pipeline.sudoku.board import BLANK, GAP, Board
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.units import Unit

_BOX_GREY = 0.9
_CLUE_STEP = 0.12  # How much darker a clue's cell is than the darkest box.


class Decoration:
    """Draws the greys that a style asks for. `boxes` are those that every puzzle has."""

    def __init__(self, boxes: Sequence[Unit], board: Board, style: Style) -> None:
        self._board, self._style = board, style
        self._boxes = self._strips_of(boxes) if style.tint_boxes else {}

    def draw(self, surface: Surface, puzzle: Puzzle, frame: Frame) -> None:
        greys = self._boxes
        if self._style.tint_boxes and puzzle.regions:
            cells: dict[str, list[int]] = defaultdict(list)
            for cell, label in enumerate(puzzle.regions):
                cells[label].append(cell)
            greys = self._strips_of([Unit("region", n, tuple(c)) for n, c in cells.items()])
        for grey, boxes in greys.items():
            surface.shade(boxes, grey, frame)
        if self._style.tint_clues:
            clues = {cell for cell, clue in enumerate(puzzle.clues) if clue not in (BLANK, GAP)}
            grey = min([1, *(grey for grey in greys if greys[grey])]) - _CLUE_STEP
            surface.shade(strips(clues, self._board), round(grey, 2), frame)

    def _strips_of(self, boxes: Sequence[Unit]) -> dict[float, list[Box]]:
        if shape_of(boxes, self._board):  # Like a chessboard.
            places = [bounds(unit.cells, self._board) for unit in boxes]
            return {_BOX_GREY: [b for b in places if (b.left // b.width + b.top // b.height) % 2]}
        greys = tints(boxes, self._board)
        return {grey: strips(cells, self._board) for grey, cells in greys.items()}
