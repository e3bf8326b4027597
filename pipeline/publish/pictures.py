"""A print of single pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from pipeline.config.book import BookFile
from pipeline.pages.bare import BareGrid, check_pixels, file_of
from pipeline.pages.book.contents import Section
from pipeline.pages.pictures import Picture, default_pixels
from pipeline.pages.solved import SolvedPuzzle
from pipeline.publish.choosing.workshop import Pool
from pipeline.publish.destination import MAX_PICTURES, check_destination, numbered_files, staging_of
from pipeline.publish.listing import listing_bytes
from pipeline.publish.printout import Printout, line_of
from pipeline.publish.sections import choose
from pipeline.publish.styling import book_style_of, style_of

Painter = Callable[[SolvedPuzzle, tuple[str, ...], bool], bytes]
"""The file of a puzzle in some symbols, or, if told so, of its solution."""


def for_a_screen(plan: BookFile, format: str, pixels: int | None) -> Painter:
    picture_of = cache(partial(Picture, style=book_style_of(plan)))

    def paint(solved: SolvedPuzzle, symbols: tuple[str, ...], solution: bool) -> bytes:
        picture = picture_of(variant := solved.puzzle.variant, symbols, solution=solution)
        draw = picture.svg if format == "svg" else picture.png
        return draw(solved, pixels or default_pixels(variant))

    return paint


def for_a_press(plan: BookFile, format: str, width: float, dpi: int, rules: bool | None) -> Painter:
    if format == "png":
        check_pixels(width, dpi)
    style = replace(style_of(plan, black=True), children=bool(plan.children))
    grid_of = cache(partial(BareGrid, width=width, style=style, rules=rules))

    def paint(solved: SolvedPuzzle, symbols: tuple[str, ...], solution: bool) -> bytes:
        grid = grid_of(solved.puzzle.variant, symbols, solution=solution)
        return file_of(grid.artwork(solved), format, dpi)

    return paint


def print_pictures(plan: BookFile, out: Path, paint: Painter, pool: Pool) -> Printout:
    """A picture of each puzzle and of its solution. Several are numbered in their order."""
    listing = out.with_name(f"{out.stem}-pictures.csv")
    check_destination(out, listing, plan.exclude)

    def rehearse(sections: list[Section]) -> None:
        for run in (run for section in sections for run in section.runs):
            paint(run.puzzles[0], run.symbols, False)

    sections, choices = choose(plan, MAX_PICTURES, pool, rehearse)
    paths = numbered_files(out, len(choices))
    lines = [
        line_of(number, choice, "", path)
        for number, (choice, path) in enumerate(zip(choices, paths, strict=True), 1)
    ]
    puzzles = [
        (run, puzzle) for section in sections for run in section.runs for puzzle in run.puzzles
    ]
    files: list[Path] = []
    with staging_of(out) as folder:
        for path, (run, puzzle) in zip(paths, puzzles, strict=True):
            for solution in (False, True) if run.solutions_per_page != 0 else (False,):
                files.append(path.with_stem(f"{path.stem}-solution") if solution else path)
                (folder / files[-1].name).write_bytes(paint(puzzle, run.symbols, solution))
        (folder / listing.name).write_bytes(listing_bytes(lines))
    return Printout(files, listing, lines)
