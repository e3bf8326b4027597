"""A book's page of rules for one variant, with a worked example."""

import random
import re

from pipeline.pages.book.contents import Run
from pipeline.pages.book.display import draw_heading
from pipeline.pages.canvas.surface import CENTRE, Box, Surface
from pipeline.pages.grid.drawing import GridDrawing, edges
from pipeline.pages.grid.markings import noun_for, rules_of
from pipeline.pages.layouts import smallest_digit
from pipeline.pages.solved import SolvedPuzzle
from pipeline.pages.style import Style
from pipeline.pages.type.prose import Paragraph
from pipeline.sudoku.board import BLANK
from pipeline.sudoku.variant import Variant

_TIPS = (
    "Take one {} at a time, and look for a row, column or box where it has only one place left.",
    "Start where the grid is fullest, and ask which {}s are missing there.",
    "In harder puzzles, pencil each cell's possible {}s in small, and cross them out as you go.",
)


def title_of(variant: Variant) -> str:
    """The name as a reader would write it."""
    words = variant.name.removeprefix("custom-").replace("-", " ")
    return "Sudoku " + re.sub(r"(?<=\d)x(?=\d)", "\N{MULTIPLICATION SIGN}", words)


def draw_how_to_play(surface: Surface, area: Box, style: Style, run: Run, with_tips: bool) -> None:
    size = min(style.text_size * 1.1, area.width / 22)
    example, first_cell = worked_example(run.puzzles[-1])
    answer = run.symbols[run.variant.symbols.index(example.solution[first_cell])]
    noun = noun_for(run.symbols)
    rest = draw_heading(surface, area, style, "How to play")
    for text, type in (
        (title_of(run.variant), style.bold(size * 1.25)),
        (
            f"{rules_of(run.variant, run.symbols)} No {noun} may repeat in any of them.",
            style.regular(size),
        ),
        ("Each puzzle has exactly one solution.", style.regular(size)),
    ):
        rest = Paragraph(text, type, rest.width).draw(surface, rest).trimmed(top=size * 0.6)
    hint = Paragraph(
        f"Look for a cell where only one {noun} can go. Below, the framed cell must be {answer}, "
        f"since any other {noun} would repeat. Each cell that you fill helps with the next.",
        style.regular(size),
        rest.width,
    )
    below = rest.trimmed(top=hint.height + size)
    # The puzzle beside its solution, or above it, or alone: the first that can be read.
    for columns, rows in ((2, 1), (1, 2), (1, 1)):
        wide = (below.width - (columns - 1) * size * 1.6) / columns
        side = min(wide, below.height / rows - size * 2.4, 42 * run.variant.size)
        grid = GridDrawing(run.variant, run.symbols, max(side, run.variant.size), style)
        if grid.tags_fit and grid.digit_size >= smallest_digit(style, solutions=True):
            hint.draw(surface, rest)
            _draw_example(surface, below, style, grid, example, first_cell, (columns, rows), size)
            if with_tips:
                _draw_tips(
                    surface, below.trimmed(top=rows * (side + size * 2.4)), style, noun, size
                )
            return


def worked_example(model: SolvedPuzzle) -> tuple[SolvedPuzzle, int]:
    """A very easy puzzle, and a cell that can be filled at once.

    It is dug from the model's solution with the symbols shuffled, so it gives no answer away.
    A clue goes only while its neighbours show every other symbol, so one solution remains.
    """
    chance, variant = random.Random(0), model.puzzle.variant
    shuffled = "".join(chance.sample(variant.symbols, variant.size))
    solution = model.solution.translate(str.maketrans(shuffled, shuffled[1:] + shuffled[0]))
    units = model.puzzle.rules.units
    clues, last = list(solution), 0
    for cell in chance.sample(range(variant.cell_count), variant.cell_count):
        seen = {clues[other] for unit in units if cell in unit.cells for other in unit.cells}
        if len(seen - {BLANK}) == variant.size and clues.count(BLANK) < variant.cell_count * 0.55:
            clues[cell], last = BLANK, cell
    return SolvedPuzzle("", model.puzzle.with_clues("".join(clues)), solution, model.band), last


def _draw_tips(surface: Surface, box: Box, style: Style, noun: str, size: float) -> None:
    """Advice for a beginner, if the page has room for it."""
    paragraphs = [Paragraph("If you are stuck", style.bold(size * 1.1), box.width)]
    paragraphs += (Paragraph(tip.format(noun), style.regular(size), box.width) for tip in _TIPS)
    if sum(paragraph.height + size * 0.5 for paragraph in paragraphs) <= box.height:
        for paragraph in paragraphs:
            box = paragraph.draw(surface, box.trimmed(top=size * 0.5))


def _draw_example(
    surface: Surface,
    box: Box,
    style: Style,
    grid: GridDrawing,
    example: SolvedPuzzle,
    first_cell: int,
    arrangement: tuple[int, int],
    size: float,
) -> None:
    columns, rows = arrangement
    across = grid.side + size * 1.6 if columns > 1 else 0
    down = grid.side + size * 2.4 if rows > 1 else 0
    left, top = box.centre - (grid.side + across) / 2, box.top
    row, column = divmod(first_cell, grid.variant.size)
    pictures = [("An example", None), ("Its solution", example.solution)]
    for caption, solution in pictures[: columns * rows]:
        grid.draw_puzzle(surface, example.puzzle, left, top, solution)
        frame = edges(Box(column, row, 1, 1), 0.1)
        surface.lines(frame, style.pen(grid.cell / 16), grid.frame(left, top))
        type = style.quiet(size * 0.9)
        surface.text(left + grid.side / 2, top + grid.side + size * 1.3, caption, type, CENTRE)
        left, top = left + across, top + down
