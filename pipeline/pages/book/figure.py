"""A worked example on its page: a few words, the puzzle and, if there is room, its solution."""

from pipeline.pages.book.example import Example
from pipeline.pages.canvas.surface import CENTRE, Box, Surface
from pipeline.pages.grid.drawing import GridDrawing, extent_of
from pipeline.pages.grid.rules import worded
from pipeline.pages.grid.shapes import edges
from pipeline.pages.style import Style
from pipeline.pages.type.prose import Paragraph

_HINT = (
    "Look for a cell where only one {{noun}} can go. Below, the framed cell must be {answer}, "
    "since {reason}. Each cell that you fill helps with the next."
)
_LARGEST_CELL = 42


class Figure:
    """At the top of a box, with text of this size."""

    def __init__(
        self,
        example: Example,
        title: str,
        symbols: tuple[str, ...],
        box: Box,
        style: Style,
        size: float,
    ) -> None:
        self._example, self._style, self._size = example, style, size
        variant, lesson = example.puzzle.variant, example.lesson
        answer = symbols[variant.symbols.index(example.solution[lesson.cell])]
        reason = lesson.reason.replace("{rival}", symbols[lesson.rival - 1])
        words = worded(_HINT.format(answer=answer, reason=reason), symbols)
        self._hint = Paragraph(words, style.regular(size), box.width)
        below, extent = box.trimmed(top=self._hint.height + size), extent_of(variant)
        # The puzzle beside its solution, or above it, or alone: the first that can be read.
        for columns, rows in ((2, 1), (1, 2), (1, 1)):
            wide = (below.width - (columns - 1) * size * 1.6) / columns
            tall = below.height / rows - size * 2.4
            width = max(min(wide, tall * extent.aspect, _LARGEST_CELL * extent.width), extent.width)
            grid = GridDrawing(variant, symbols, width, style)
            self.fits = grid.tags_fit and not grid.fault(style.smallest_digit(solutions=True))
            if self.fits:
                break
        self._grid = grid
        self._shown = [(title, None), ("Its solution", example.solution)][: columns * rows]
        down = grid.height + size * 2.4
        self._step = (grid.width + size * 1.6) * (columns - 1), down * (rows - 1)
        self.height = self._hint.height + size + rows * down

    def draw(self, surface: Surface, box: Box) -> None:
        grid, style, size, puzzle = self._grid, self._style, self._size, self._example.puzzle
        (across, down), top = self._step, self._hint.draw(surface, box).top + size
        left = box.centre - (grid.width + across) / 2
        row, column = puzzle.variant.board.place(self._example.lesson.cell)
        frame = edges(Box(column, row, 1, 1), 0.2 if puzzle.marks else 0.1)
        for caption, solution in self._shown:
            grid.draw_puzzle(surface, puzzle, left, top, solution)
            surface.lines(frame, style.pen(grid.cell / 16), grid.frame(left, top))
            baseline = top + grid.height + size * 1.3
            surface.text(left + grid.width / 2, baseline, caption, style.quiet(size * 0.9), CENTRE)
            left, top = left + across, top + down
