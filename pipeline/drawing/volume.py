"""One volume of a bank's pages: some puzzles of one band, as a puzzle PDF and a solution PDF."""

import io

import pyarrow as pa

from pipeline.drawing.canvas.pdf import Pdf
from pipeline.drawing.canvas.surface import CENTRE
from pipeline.drawing.captions import Numbered
from pipeline.drawing.designs import design_of
from pipeline.drawing.grid.rules import symbols_for
from pipeline.drawing.layouts import choose_sheet
from pipeline.drawing.margins import Margins
from pipeline.drawing.paper import paper_named
from pipeline.drawing.sheet import Grids, RunningHead, body_of
from pipeline.drawing.solved import SolvedPuzzle
from pipeline.drawing.style import Style
from pipeline.drawing.titles import title_of
from pipeline.drawing.type.fonts import default_font, default_typeface
from pipeline.errors import RequestError
from pipeline.sudoku.board import MAX_SIZE
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

PAPERS = ("a4", "letter")


def puzzles_per_volume(variant: Variant) -> int:
    """How many puzzles a volume has. The largest boards get fewer, to keep a job small."""
    return 1000 if variant.board.area <= MAX_SIZE**2 else 250


def draw_volume(
    variant: Variant, band: str, first_number: int, rows: pa.Table, paper: str
) -> tuple[bytes, bytes]:
    """The puzzle PDF and the solution PDF of rows with the `PRINTED_COLUMNS`."""
    puzzles = Puzzles.from_table(variant, rows)
    if not puzzles.are_readable().all():
        raise RequestError("A puzzle to be printed is damaged. `pipeline verify` names it.")
    columns = zip(rows["id"].to_pylist(), puzzles, rows["solution"].to_pylist(), strict=True)
    entries = [
        Numbered(number, SolvedPuzzle(*row, band))
        for number, row in enumerate(columns, first_number)
    ]
    numbers = f"{first_number}\N{EN DASH}{first_number + len(entries) - 1}"
    return (
        _draw(variant, entries, f"{band.capitalize()} puzzles {numbers}", paper, solutions=False),
        _draw(variant, entries, f"{band.capitalize()} solutions {numbers}", paper, solutions=True),
    )


def _draw(
    variant: Variant, entries: list[Numbered], title: str, paper_name: str, *, solutions: bool
) -> bytes:
    paper, style = paper_named(paper_name), Style(default_typeface())
    area = Margins.usual(paper).area(paper, 1)
    body = body_of(area, style)
    puzzles = [entry.solved for entry in entries]
    sheet = choose_sheet(Grids(variant, symbols_for(variant), puzzles, style, solutions), body)
    # A run has no --font, and must not fail over a custom name in a script that this one lacks.
    name = title_of(variant) if variant.words else f"Sudoku {variant.name}"
    name = "".join(filter(default_font().can_set, name)).rstrip("-")
    head = RunningHead(name, title, area.width, style)
    file = io.BytesIO()
    pdf = Pdf(file, paper.width, paper.height)
    for number, start in enumerate(range(0, len(entries), sheet.per_page), 1):
        page = pdf.new_page()
        page.stamp(head, area.left, area.top)
        for place, entry in enumerate(entries[start : start + sheet.per_page]):
            sheet.draw_numbered(page, body, place, entry)
        design_of(style).draw_page_number(page, area, number, CENTRE)
        pdf.add_page(page)
    pdf.finish(title=f"{head.left}: {title}")
    return file.getvalue()
