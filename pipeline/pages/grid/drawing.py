"""One grid: its lines, shading and symbols. Pages, pictures, the report and notebooks use it."""

import numpy as np

from pipeline.pages.canvas.surface import Box, Frame, Pen, Surface, Type
from pipeline.pages.grid.markings import bounds, markings_of
from pipeline.pages.style import DARK_GREY, Style
from pipeline.sudoku.board import BLANK
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.units import Unit
from pipeline.sudoku.variant import Variant

_SHADE = 0.85
_DIAGONAL_GREY = 0.6
_TAG_SHARE = 0.22
_OUTLINE_INSETS = (0.11, 0.19)


def _digit_size(cell: float, widest_symbol: float) -> float:
    """The type size that suits a cell. Small cells are filled more tightly."""
    return min(cell * 0.72, cell * 0.6 + 1.6, cell * 0.7 / max(widest_symbol, 0.5))


class GridDrawing:
    """A variant's grid at one size. `side` includes the whole of the heavy border."""

    def __init__(
        self, variant: Variant, symbols: tuple[str, ...], side: float, style: Style
    ) -> None:
        self.variant, self.symbols, self.side = variant, symbols, side
        self._markings = markings_of(variant)
        rough_cell = side / variant.size
        self._thin = style.pen(min(rough_cell / 50, 0.8), style.thin_line_grey)
        self._heavy = Pen(
            max(2.6 * self._thin.width, min(rough_cell / 9, 0.9 + rough_cell / 20, 3.6))
        )
        self.cell = (side - self._heavy.width) / variant.size
        regular, bold = style.typeface.regular, style.typeface.bold
        self.digit_size = _digit_size(self.cell, max(map(bold.width, symbols)))
        self._clue = Type(regular, self.digit_size)
        self._solved_clue = Type(bold, self.digit_size)
        # Without a bold weight, grey alone sets the answers apart.
        grey = 0.5 if bold is regular else style.quiet(self.digit_size).grey
        self._answer = Type(regular, self.digit_size, grey)
        self._tag = style.regular(self.cell * _TAG_SHARE)

    @property
    def tags_fit(self) -> bool:
        """Whether the letters that name extra units, if any, stay clear of the symbols."""
        widest = max(map(self._tag.width, self._markings.tags.values()), default=0)
        return not widest or (widest <= self.cell * 0.85 and self._tag.size <= self.cell * 0.3)

    def draw_puzzle(
        self, surface: Surface, puzzle: Puzzle, left: float, top: float, solution: str | None = None
    ) -> None:
        """With a solution, the clues are bold among its answers."""
        surface.stamp(self, left, top)
        frame = self.frame(left, top)
        if puzzle.regions:
            labels = np.frombuffer(puzzle.regions.encode(), np.uint8)
            surface.lines(_walls(labels.reshape(self.variant.size, -1)), self._heavy, frame)
        surface.cells(
            puzzle.clues, self.symbols, self._solved_clue if solution else self._clue, frame
        )
        if solution:
            surface.cells(answers_of(puzzle, solution), self.symbols, self._answer, frame)

    def draw_symbols(self, surface: Surface, symbols: str, left: float, top: float) -> None:
        """More symbols in a puzzle that is already drawn, given in the bank's notation."""
        surface.cells(symbols, self.symbols, self._clue, self.frame(left, top))

    def frame(self, left: float, top: float) -> Frame:
        return Frame(left + self._heavy.width / 2, top + self._heavy.width / 2, self.cell)

    def draw(self, surface: Surface) -> None:
        """All that the variant's puzzles have in common."""
        size, markings, frame = self.variant.size, self._markings, self.frame(0, 0)
        surface.shade(_strips(markings.shaded, size), _SHADE, frame)
        struck = [end for unit in markings.struck for end in _corner_to_corner(unit, size)]
        surface.lines(struck, Pen(self._heavy.width * 0.45, _DIAGONAL_GREY), frame)
        surface.lines(_walls(np.arange(size * size).reshape(size, size)), self._thin, frame)
        for layer, boxes in enumerate(markings.outlined):
            width = max(self._thin.width, self._heavy.width * 0.35)
            dashes = (width, width * 1.5) if layer else (self.cell / 5, self.cell * 2 / 15)
            ends = [
                e
                for unit in boxes
                for e in edges(bounds(unit, self.variant.board), _OUTLINE_INSETS[layer])
            ]
            surface.lines(ends, Pen(width, DARK_GREY, dashes), frame)
        labels = np.zeros(size * size, np.uint8)
        for label, unit in enumerate(markings.walled, 1):
            labels[list(unit.cells)] = label
        walls = _walls(labels.reshape(size, size)) + edges(Box(0, 0, size, size))
        surface.lines(walls, self._heavy, frame)
        if self.tags_fit:
            for cell, tag in sorted(markings.tags.items()):
                row, column = divmod(cell, size)
                x, y = frame.left + (column + 0.08) * self.cell, frame.top + row * self.cell
                surface.text(x, y + self.cell * 0.05 + self._tag.size * 0.78, tag, self._tag)


def edges(box: Box, inset: float = 0) -> list[float]:
    """The four sides of a box, as line ends."""
    x0, y0, x1, y1 = box.left + inset, box.top + inset, box.right - inset, box.bottom - inset
    return [x0, y0, x1, y0, x0, y1, x1, y1, x0, y0, x0, y1, x1, y0, x1, y1]


_KEEP_BLANKS = bytes(0xFF if byte == ord(BLANK) else 0 for byte in range(256))
_ZERO_TO_BLANK = bytes.maketrans(b"\0", BLANK.encode())


def answers_of(puzzle: Puzzle, solution: str) -> str:
    """The solution without its clues, masked as one long integer."""
    blanks = int.from_bytes(puzzle.clues.encode().translate(_KEEP_BLANKS))
    answers = int.from_bytes(solution.encode()) & blanks
    return answers.to_bytes(len(solution)).translate(_ZERO_TO_BLANK).decode()


def _walls(labels: np.ndarray) -> list[float]:
    """The longest straight lines between cells with different labels."""
    size = len(labels)
    walls = np.zeros((2, size - 1, size + 2), bool)
    walls[0, :, 1:-1] = labels[1:] != labels[:-1]
    walls[1, :, 1:-1] = labels.T[1:] != labels.T[:-1]
    upright, line, along = np.nonzero(walls[:, :, 1:] != walls[:, :, :-1])
    ends = np.where(upright, (line + 1, along), (along, line + 1))
    return list(ends.T.ravel().tolist())


def _strips(cells: set[int], size: int) -> list[Box]:
    """The cells, joined along each row."""
    strips: list[Box] = []
    for cell in sorted(cells):
        row, column = divmod(cell, size)
        if column and cell - 1 in cells:
            strips[-1] = strips[-1]._replace(width=strips[-1].width + 1)
        else:
            strips.append(Box(column, row, 1, 1))
    return strips


def _corner_to_corner(unit: Unit, size: int) -> list[float]:
    # Stopped just short, or the line's square ends would show outside the border.
    near, far = 0.05, size - 0.05
    return [near, near, far, far] if unit.cells[0] == 0 else [far, near, near, far]
