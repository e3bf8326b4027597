"""Reading pages back as a reader sees them: by where the lines and the characters are."""

import io
import random
from dataclasses import dataclass, replace

import numpy as np
import pdfplumber
import pyarrow as pa
import pypdfium2

from pipeline.bank.schema import SCHEMA
from pipeline.drawing.solved import PRINTED_COLUMNS, SolvedPuzzle
from pipeline.sudoku.board import ALPHABET
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.units import Unit


@dataclass
class PrintedGrid:
    page: object
    left: float
    top: float
    side: float
    size: int

    @property
    def cell(self):
        return self.side / self.size

    @property
    def caption(self):
        line = (self.left - 3, self.top - 14, self.left + self.side + 3, self.top - 1)
        return self.page.crop(line).extract_text(y_tolerance=7, x_tolerance=1)

    def characters(self, marks=False):
        """Each cell's characters: the centred ones, or with `marks` those in its corner."""
        cells = [[] for _ in range(self.size**2)]
        for char in self.page.chars:
            column = ((char["x0"] + char["x1"]) / 2 - self.left) / self.cell
            row = ((char["top"] + char["bottom"]) / 2 - self.top) / self.cell
            if char["text"].strip() and 0 < row < self.size and 0 < column < self.size:
                centred = abs(column % 1 - 0.5) < 0.02 and abs(row % 1 - 0.5) < 0.12
                if centred != marks:
                    cells[int(row) * self.size + int(column)].append(char)
        return cells

    def symbols(self, font="", marks=False):
        return [
            "".join(char["text"] for char in chars if font in char["fontname"]) or "."
            for chars in self.characters(marks)
        ]

    def text(self, font=""):
        return "".join(self.symbols(font))

    def digit_size(self):
        return min(char["size"] for chars in self.characters() for char in chars)

    def shaded(self):
        return {
            cell
            for cell in range(self.size**2)
            for x, y in [self._point(cell, 0.5, 0.5)]
            if any(r["x0"] < x < r["x1"] and r["top"] < y < r["bottom"] for r in self.page.rects)
        }

    def walled_areas(self):
        """The sets of cells that heavy lines enclose."""
        heaviest = max(line["linewidth"] for line in self.page.lines)
        walls = [line for line in self.page.lines if line["linewidth"] == heaviest]
        areas = [{cell} for cell in range(self.size**2)]
        for cell in range(self.size**2):
            for other, edge in ((cell + 1, (1, 0.5)), (cell + self.size, (0.5, 1))):
                x, y = self._point(cell, *edge)
                if not any(_covers(wall, x, y) for wall in walls):
                    joined = areas[cell] | areas[other]
                    areas = [joined if n in joined else area for n, area in enumerate(areas)]
        return {tuple(sorted(area)) for area in areas}

    def _point(self, cell, across, down):
        row, column = divmod(cell, self.size)
        return self.left + (column + across) * self.cell, self.top + (row + down) * self.cell


def _covers(line, x, y):
    return line["x0"] - 0.1 < x < line["x1"] + 0.1 and line["top"] - 0.1 < y < line["bottom"] + 0.1


def pages_of(pdf):
    return pdfplumber.open(io.BytesIO(pdf if isinstance(pdf, bytes) else pdf.read_bytes())).pages


def grids_on(page):
    """The grids in reading order. A grid is a square of solid lines, ruled into cells."""
    solid = [line for line in page.lines if not (line["dash"] and line["dash"][0])]
    upright = [line for line in solid if line["width"] < 0.01]
    grids = []
    for top in sorted((line for line in solid if line["height"] < 0.01), key=lambda e: -e["width"]):
        x, y, side = top["x0"], top["top"], top["width"]
        columns = {
            round(line["x0"], 1)
            for line in upright
            if _covers(top, line["x0"], line["top"]) and abs(line["height"] - side) < 0.1
        }
        if len(columns) > 4 and all(abs(g.left - x) + abs(g.top - y) > 1 for g in grids):
            grids.append(PrintedGrid(page, x, y, side, len(columns) - 1))
    return sorted(grids, key=lambda grid: (round(grid.top), grid.left))


def grids_in(pdf):
    return [grid for page in pages_of(pdf) for grid in grids_on(page)]


def words_on(page):
    return " ".join(page.extract_text().split())


def white_margins(pdf):
    """For each page with ink, by number: the points of bare paper left, right, above and below."""
    margins = {}
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        ink = page.render(grayscale=True).to_numpy().squeeze() < 250
        columns, rows = np.flatnonzero(ink.any(0)), np.flatnonzero(ink.any(1))
        if len(rows):
            height, width = ink.shape
            margins[number] = columns[0], width - 1 - columns[-1], rows[0], height - 1 - rows[-1]
    return margins


def scrambled(variant, count, band="medium"):
    """Grids of random symbols: a page does not care, and a misplaced cell cannot hide in them."""
    chance, puzzles = random.Random(variant.name), []
    for _ in range(count):
        solution = "".join(chance.choices(variant.symbols, k=variant.cell_count))
        clues = "".join(symbol if chance.random() < 0.4 else "." for symbol in solution)
        regions = _stairs(variant.size, chance) if variant.jigsaw else None
        puzzles.append(
            SolvedPuzzle(
                chance.randbytes(16).hex(), Puzzle(variant, clues, regions), solution, band
            )
        )
    return puzzles


def _stairs(size, chance):
    """Connected regions: rows, of which each pair has traded a few cells."""
    rows = [[label] * size for label in ALPHABET[:size]]
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        traded = chance.randint(1, (size - 1) // 2)
        upper[-traded:], lower[:traded] = lower[:traded], upper[-traded:]
    return "".join(map("".join, rows))


def as_rows(puzzles):
    rows = [{"id": p.id, **p.puzzle.row(), "solution": p.solution} for p in puzzles]
    return pa.Table.from_pylist(rows, pa.schema(map(SCHEMA.field, PRINTED_COLUMNS)))


def with_extras(*groups):
    plain = variant_named("9x9")
    extras = tuple(Unit("extra", "extra unit", tuple(sorted(cells))) for cells in groups)
    return replace(plain, name="custom-extras", units=plain.units + extras)


def disjoint_groups():
    cells = range(81)
    return with_extras(*([c for c in cells if c // 9 % 3 * 3 + c % 3 == n] for n in range(9)))
