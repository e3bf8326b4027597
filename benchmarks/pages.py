"""A bank's volumes against a plain ReportLab loop that draws each digit on its own."""

import argparse
import io
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import pyarrow as pa

from pipeline.drawing.volume import draw_volume, puzzles_per_volume
from pipeline.sudoku.board import BLANK
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.variant import Variant

ROUNDS = 5
PEER_PUZZLES = 120
LEAST_RATIO = 4
MOST_GROWTH = 1.1
# Grids a page, as a volume has them on A4: puzzles, then solutions.
LAYOUTS = {"9x9": (4, 12), "16x16": (2, 6)}


def random_rows(variant: Variant, count: int, seed: int = 0) -> pa.Table:
    """Drawing costs the same whether or not the symbols obey the rules."""
    chance, rows = random.Random(seed), []
    for _ in range(count):
        solution = "".join(chance.choices(variant.symbols, k=variant.cell_count))
        puzzle = "".join(symbol if chance.random() < 0.4 else BLANK for symbol in solution)
        id = chance.randbytes(16).hex()
        rows.append({"id": id, "puzzle": puzzle, "solution": solution, "regions": None})
    return pa.Table.from_pylist(rows)


def reportlab_volume(variant: Variant, rows: pa.Table, *, digits: bool = True) -> None:
    """The same grids, with the empty one stored once as a form."""
    import fontpkg
    from reportlab import rl_config
    from reportlab.pdfbase import pdfmetrics, ttfonts
    from reportlab.pdfgen.canvas import Canvas

    rl_config.useA85 = 0
    if "Roboto" not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(ttfonts.TTFont("Roboto", fontpkg.path("Roboto")))
    size, cell = variant.size, 160 / variant.size
    for column, per_page in zip(("puzzle", "solution"), LAYOUTS[variant.name], strict=True):
        canvas = Canvas(io.BytesIO(), initialFontName="Roboto")
        canvas.beginForm("grid")
        canvas.grid(*[[line * cell for line in range(size + 1)]] * 2)
        canvas.endForm()
        for number, row in enumerate(rows.to_pylist()):
            down, across = divmod(number % per_page, 3)
            canvas.saveState()
            canvas.translate(40 + 175 * across, 620 - 190 * down)
            canvas.doForm("grid")
            canvas.setFont("Roboto", cell * 0.7)
            canvas.drawString(0, 165, f"{number + 1} Easy {row['id'][:8]}")
            for place, symbol in enumerate(row[column] if digits else ""):
                if symbol != BLANK:
                    y, x = divmod(place, size)
                    canvas.drawCentredString((x + 0.5) * cell, (size - y - 0.75) * cell, symbol)
            canvas.restoreState()
            if (number + 1) % per_page == 0:
                canvas.showPage()
        canvas.save()


def rate(draw: Callable[[], object], puzzles: int) -> float:
    start = time.process_time()
    draw()
    return puzzles / (time.process_time() - start)


def compare(variant: Variant) -> bool:
    rows = random_rows(variant, puzzles_per_volume(variant))
    few = rows.slice(0, PEER_PUZZLES)
    rounds = [
        (
            rate(lambda: draw_volume(variant, "easy", 1, rows, "a4"), len(rows)),
            rate(lambda: reportlab_volume(variant, few), len(few)),
            rate(lambda: reportlab_volume(variant, rows, digits=False), len(rows)),
        )
        for _ in range(ROUNDS + 1)
    ][1:]  # The first loads the fonts.
    ours, peer, empty = map(statistics.median, zip(*rounds, strict=True))
    ratios = sorted(our_rate / peer_rate for our_rate, peer_rate, _ in rounds)
    print(
        f"{variant.name}: {ours:,.0f} puzzles a CPU second, with solutions; ReportLab {peer:,.0f}: "
        f"{statistics.median(ratios):.0f} times ({ratios[0]:.0f} to {ratios[-1]:.0f}). "
        f"ReportLab with empty grids: {empty:,.0f}."
    )
    return statistics.median(ratios) >= LEAST_RATIO


def draw_and_report_memory(puzzles: int) -> None:
    variant = variant_named("16x16")
    step = puzzles_per_volume(variant)
    for first in range(1, puzzles, step):
        draw_volume(variant, "easy", first, random_rows(variant, step, first), "a4")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def memory_is_flat() -> bool:
    command = [sys.executable, "-m", "benchmarks.pages", "--memory-of"]
    small, large = (float(subprocess.check_output([*command, n])) for n in ("1000", "10000"))
    print(f"Peak memory at 16x16: {small:.0f} MB for 1,000 puzzles, {large:.0f} MB for 10,000.")
    return large <= small * MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory-of", type=int, metavar="PUZZLES", help="Measure only that.")
    if puzzles := parser.parse_args().memory_of:
        draw_and_report_memory(puzzles)
        return
    # Memory goes first, since a child starts from its parent's peak.
    met = [memory_is_flat(), *(compare(variant_named(name)) for name in LAYOUTS)]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
