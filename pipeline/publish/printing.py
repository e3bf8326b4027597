"""A print from start to end: choose the puzzles, draw them, and put the files in place together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from pipeline.bank import open_bank
from pipeline.bank.filters import GradeRanges
from pipeline.bank.stats import UNGRADED
from pipeline.config.book import BookFile, SectionFile
from pipeline.errors import RequestError
from pipeline.grading.bands import parse_bands
from pipeline.pages.book.contents import Book, FrontMatter, Run, Section
from pipeline.pages.book.document import paginate, write_book
from pipeline.pages.grid.rules import symbols_for
from pipeline.pages.paper import paper_named
from pipeline.pages.pictures import Picture, default_pixels
from pipeline.pages.solved import SolvedPuzzle
from pipeline.pages.style import Style
from pipeline.pages.type.fonts import default_typeface
from pipeline.pages.type.typefaces import typeface_named
from pipeline.publish.destination import check_destination, staging_of
from pipeline.publish.listing import Line, listing_bytes, read_listings
from pipeline.publish.selection import Choice, Selection, select
from pipeline.sudoku.symbols import symbols_named

MAX_PUZZLES = 20_000
MAX_PICTURES = 2_000


@dataclass(frozen=True)
class Printout:
    files: Sequence[Path]
    listing: Path
    lines: Sequence[Line]
    pages: int | None = None

    def summary(self) -> dict[str, Any]:
        return {
            "files": [str(file) for file in self.files],
            "csv": str(self.listing),
            "puzzles": len(self.lines),
            "pages": self.pages,
            "bands": dict(Counter(line.difficulty or UNGRADED for line in self.lines)),
        }


def print_pdf(plan: BookFile, out: Path, *, bound: bool) -> Printout:
    """A `bound` book has front matter, section openers and a gutter."""
    listing = out.with_suffix(".csv")
    check_destination(out, listing, plan.exclude)
    paper = paper_named(plan.paper or ("letter" if plan.kdp else "a4"))
    style = _style(plan, bound)
    sections, choices = _choose(plan, MAX_PUZZLES)
    front = FrontMatter(plan.subtitle, plan.author, plan.publisher, plan.copyright)
    book = Book(plan.title, sections, paper, style, front if bound else None)
    pagination = paginate(book)
    lines = [
        _line(place.number, choice, place.section, out, place.page, place.solution_page)
        for place, choice in zip(pagination.placements, choices, strict=True)
    ]
    with staging_of(out) as folder:
        with (folder / out.name).open("wb") as file:
            write_book(file, book, pagination)
        (folder / listing.name).write_bytes(listing_bytes(lines))
    return Printout([out], listing, lines, len(pagination.pages))


def print_pictures(plan: BookFile, out: Path, pixels: int | None) -> Printout:
    """A picture of each puzzle and of its solution. Several are numbered, easiest first."""
    listing = out.with_name(f"{out.stem}-pictures.csv")
    check_destination(out, listing, plan.exclude)
    style = _style(plan)
    sections, choices = _choose(plan, MAX_PICTURES)
    stems = [
        f"{out.stem}-{n:0{max(3, len(str(len(choices))))}}" for n in range(1, len(choices) + 1)
    ]
    stems = stems if len(choices) > 1 else [out.stem]
    lines = [
        _line(number, choice, "", out.with_stem(stem))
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


def _style(plan: BookFile, bound: bool = False) -> Style:
    typeface = typeface_named(plan.font) if plan.font else default_typeface()
    return Style(typeface, plan.large_print, plan.kdp, plan.show_ids, bound, plan.tint)


def _choose(plan: BookFile, limit: int) -> tuple[list[Section], list[Choice]]:
    """The sections, and the same puzzles in one list. No section repeats another's."""
    printed = read_listings(map(Path, plan.exclude))
    chosen: list[list[Choice]] = []
    for section in plan.sections:
        try:
            chosen.append(select(_selection(section), printed, limit - sum(map(len, chosen))))
        except RequestError as error:
            if len(plan.sections) == 1:
                raise
            raise RequestError(f"In the section {section.title!r}: {error}") from None
    every_choice = [choice for choices in chosen for choice in choices]
    has_big_grids = any(choice.variant.size > 9 for choice in every_choice)
    sections = [
        Section(section.title, _runs(plan, section, choices, has_big_grids), section.text)
        for section, choices in zip(plan.sections, chosen, strict=True)
    ]
    return sections, every_choice


def _selection(section: SectionFile) -> Selection:
    return Selection(
        bands=() if section.difficulty is None else parse_bands(section.difficulty),
        ranges=GradeRanges.parse(section.rating, section.effort),
        count=section.count,
        ids=section.ids,
        banks=[open_bank(name) for name in dict.fromkeys(section.banks)],
    )


def _runs(
    plan: BookFile, section: SectionFile, choices: Sequence[Choice], has_big_grids: bool
) -> list[Run]:
    name = section.symbols or plan.symbols
    big = symbols_named(name) if name else None
    # 0-F, set for a whole print, is meant for its big grids and not for the 9x9 ones among them.
    small = None if has_big_grids and not section.symbols else big
    solutions = plan if section.solutions_per_page is None else section
    return [
        Run(
            variant,
            symbols_for(variant, big if variant.size > 9 else small),
            [SolvedPuzzle.from_row(variant, choice.row, choice.band) for choice in alike],
            section.per_page or plan.per_page,
            solutions.solutions_per_page,
        )
        for variant, alike in groupby(choices, lambda choice: choice.variant)
    ]


def _line(
    number: int,
    choice: Choice,
    section: str,
    file: Path,
    page: int | None = None,
    solution_page: int | None = None,
) -> Line:
    row = choice.row
    grade = row["difficulty"], row["rating"]
    return Line(
        number,
        page,
        solution_page,
        section,
        row["id"],
        choice.variant.name,
        *grade,
        row["fingerprint"],
        file.name,
    )
