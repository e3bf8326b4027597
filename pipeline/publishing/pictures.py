"""A print of single pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from pipeline.config.book import BookFile
from pipeline.drawing.bare import BareGrid, check_pixels, file_of
from pipeline.drawing.book.contents import Section
from pipeline.drawing.pictures import Picture, default_pixels
from pipeline.drawing.solved import SolvedPuzzle
from pipeline.execution.connect import Pool
from pipeline.publishing.printout import MAX_PICTURES, Print, Printout, numbered_files
from pipeline.publishing.sections import choose
from pipeline.publishing.styling import book_style_of, style_of

Painter = Callable[[SolvedPuzzle, tuple[str, ...], bool], bytes]
"""Gives the picture file of a puzzle in some symbols or, if told so, of its solution."""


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


def print_pictures(
    plan: BookFile, out: Path, paint: Painter, pool: Pool, force: bool = False
) -> Printout:
    """A picture of each puzzle and of its solution. Several are numbered in their order."""
    job = Print(plan, out, out.with_name(f"{out.stem}-pictures.csv"), pool, force=force)

    def rehearse(sections: list[Section]) -> None:
        for run in (run for section in sections for run in section.runs):
            paint(run.puzzles[0], run.symbols, False)

    sections, listed = choose(job.choice, MAX_PICTURES, rehearse)
    paths = numbered_files(out, len(listed))
    puzzles = [
        (run, puzzle) for section in sections for run in section.runs for puzzle in run.puzzles
    ]
    pictures: dict[Path, Callable[[], bytes]] = {}
    for path, (run, puzzle) in zip(paths, puzzles, strict=True):
        pictures[path] = partial(paint, puzzle, run.symbols, False)
        if run.solutions_per_page != 0:
            solution = path.with_stem(f"{path.stem}-solution")
            pictures[solution] = partial(paint, puzzle, run.symbols, True)
    listed = [replace(each, file=path.name) for each, path in zip(listed, paths, strict=True)]
    with job.writing(list(pictures), listed) as (staged, printout):
        for path, picture in pictures.items():
            staged.write(path, picture())
    return printout
