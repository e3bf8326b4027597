"""A print of single pictures."""

from functools import cache, partial
from pathlib import Path

from pipeline.config.book import BookFile
from pipeline.pages.pictures import Picture, default_pixels
from pipeline.publish.choosing.workshop import Pool
from pipeline.publish.destination import check_destination, staging_of
from pipeline.publish.listing import listing_bytes
from pipeline.publish.printout import Printout, line_of
from pipeline.publish.sections import choose
from pipeline.publish.styling import book_style_of

MAX_PICTURES = 2_000


def print_pictures(plan: BookFile, out: Path, pixels: int | None, pool: Pool) -> Printout:
    """A picture of each puzzle and of its solution. Several are numbered, easiest first."""
    listing = out.with_name(f"{out.stem}-pictures.csv")
    check_destination(out, listing, plan.exclude)
    style = book_style_of(plan)
    sections, choices = choose(plan, MAX_PICTURES, pool)
    stems = [
        f"{out.stem}-{n:0{max(3, len(str(len(choices))))}}" for n in range(1, len(choices) + 1)
    ]
    stems = stems if len(choices) > 1 else [out.stem]
    lines = [
        line_of(number, choice, "", out.with_stem(stem))
        for number, (choice, stem) in enumerate(zip(choices, stems, strict=True), 1)
    ]
    puzzles = [
        (run, puzzle) for section in sections for run in section.runs for puzzle in run.puzzles
    ]
    picture_of = cache(partial(Picture, style=style))
    files: list[Path] = []
    with staging_of(out) as folder:
        for stem, (run, puzzle) in zip(stems, puzzles, strict=True):
            for solution in (False, True) if run.solutions_per_page != 0 else (False,):
                picture = picture_of(run.variant, run.symbols, solution=solution)
                draw = picture.svg if out.suffix.lower() == ".svg" else picture.png
                files.append(out.with_stem(f"{stem}-solution" if solution else stem))
                (folder / files[-1].name).write_bytes(
                    draw(puzzle, pixels or default_pixels(run.variant))
                )
        (folder / listing.name).write_bytes(listing_bytes(lines))
    return Printout(files, listing, lines)
