"""A book's page of rules for one variant, with a worked example."""

import re

from pipeline.pages.book.contents import Run
from pipeline.pages.book.display import draw_heading
from pipeline.pages.book.example import Example, on_first_grid, worked_example
from pipeline.pages.canvas.surface import CENTRE, Box, Surface
from pipeline.pages.grid.drawing import GridDrawing
from pipeline.pages.grid.marks import drawings_of
from pipeline.pages.grid.rules import mark_rules, noun_for, unit_rules, worded
from pipeline.pages.grid.shapes import edges
from pipeline.pages.style import Style
from pipeline.pages.type.prose import Paragraph
from pipeline.sudoku.boards import BOARDS
from pipeline.sudoku.catalog import is_built_in
from pipeline.sudoku.rules import RULES
from pipeline.sudoku.variant import Variant

_TIPS = (
    "Take one {noun} at a time, and look for a row, column or box where it has only one place "
    "left.",
    "Start where the grid is fullest, and ask which {noun}s are missing there.",
    "In harder puzzles, pencil each cell's possible {noun}s in small, and cross them out as you "
    "go.",
)


def title_of(variant: Variant) -> str:
    """The name as a reader would write it."""
    words = variant.name.removeprefix("custom-").split("-")
    # One says Killer Sudoku, and Samurai Sudoku.
    first = [word for word in words if word in (*BOARDS, *RULES) and is_built_in(variant)]
    title = " ".join([*map(str.title, first), "Sudoku", *(w for w in words if w not in first)])
    return re.sub(r"(?<=\d)x(?=\d)", "\N{MULTIPLICATION SIGN}", title)


def draw_how_to_play(surface: Surface, area: Box, style: Style, run: Run, with_tips: bool) -> None:
    variant, symbols = run.variant, run.symbols
    size = min(style.text_size * 1.1, area.width / 22)
    no_repeats = f"No {noun_for(symbols)} may repeat in any of them."
    rest = draw_heading(surface, area, style, "How to play")
    for text, type in (
        (title_of(variant), style.bold(size * 1.25)),
        (f"{unit_rules(variant, symbols, style.tint)} {no_repeats}", style.regular(size)),
        *((rule, style.regular(size)) for rule in mark_rules(variant, symbols)),
        ("Each puzzle has exactly one solution.", style.regular(size)),
    ):
        rest = Paragraph(text, type, rest.width).draw(surface, rest).trimmed(top=size * 0.6)
    model = run.puzzles[-1]
    below = _draw_example(surface, rest, style, worked_example(model), symbols, size, "An example")
    if not below and variant.board.has_several_grids:
        example = worked_example(on_first_grid(model))
        below = _draw_example(surface, rest, style, example, symbols, size, "One grid on its own")
    tips = [tip for drawing in drawings_of(variant).values() for tip in drawing.tips]
    if below and (tips or with_tips):
        _draw_tips(surface, below, style, [worded(tip, symbols) for tip in tips or _TIPS], size)


def _draw_tips(surface: Surface, box: Box, style: Style, tips: list[str], size: float) -> None:
    """Advice for a beginner, if the page has room for it."""
    paragraphs = [Paragraph("If you are stuck", style.bold(size * 1.1), box.width)]
    paragraphs += (Paragraph(tip, style.regular(size), box.width) for tip in tips)
    if sum(paragraph.height + size * 0.5 for paragraph in paragraphs) <= box.height:
        for paragraph in paragraphs:
            box = paragraph.draw(surface, box.trimmed(top=size * 0.5))


def _draw_example(
    surface: Surface,
    box: Box,
    style: Style,
    example: Example,
    symbols: tuple[str, ...],
    size: float,
    title: str,
) -> Box | None:
    """The room that is left below it, or None if it could not be read and so was not drawn."""
    variant = example.puzzle.variant
    board, answer = variant.board, symbols[variant.symbols.index(example.solution[example.cell])]
    words = (
        "Look for a cell where only one {noun} can go. Below, the framed cell must be "
        f"{answer}, since {example.reason}. Each cell that you fill helps with the next."
    )
    hint = Paragraph(worded(words, symbols), style.regular(size), box.width)
    below = box.trimmed(top=hint.height + size)
    # The puzzle beside its solution, or above it, or alone: the first that can be read.
    for columns, rows in ((2, 1), (1, 2), (1, 1)):
        wide = (below.width - (columns - 1) * size * 1.6) / columns
        tall = below.height / rows - size * 2.4
        width = min(wide, tall * (board.width / board.height), 42 * board.width)
        grid = GridDrawing(variant, symbols, max(width, board.width), style)
        if grid.tags_fit and not grid.fault(style.smallest_digit(solutions=True)):
            break
    else:
        return None
    hint.draw(surface, box)
    across = grid.width + size * 1.6 if columns > 1 else 0
    down = grid.height + size * 2.4
    left, top = below.centre - (grid.width + across) / 2, below.top
    row, column = board.place(example.cell)
    for caption, solution in [(title, None), ("Its solution", example.solution)][: columns * rows]:
        grid.draw_puzzle(surface, example.puzzle, left, top, solution)
        frame = edges(Box(column, row, 1, 1), 0.2 if example.puzzle.marks else 0.1)
        surface.lines(frame, style.pen(grid.cell / 16), grid.frame(left, top))
        type = style.quiet(size * 0.9)
        surface.text(left + grid.width / 2, top + grid.height + size * 1.3, caption, type, CENTRE)
        left, top = left + across, top + down * (rows - 1)
    return below.trimmed(top=rows * down)
