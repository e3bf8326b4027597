"""A print from start to end: choose the puzzles, draw them, and put the files in place together."""

import io
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.config.book import BookFile
from pipeline.pages.book.contents import Book, Section
from pipeline.pages.book.document import paginate, write_book
from pipeline.pages.book.pagination import Pagination
from pipeline.pages.paper import paper_named
from pipeline.publish.choosing.stock import Choice
from pipeline.publish.choosing.workshop import Pool
from pipeline.publish.destination import check_destination, staging_of
from pipeline.publish.listing import listing_bytes
from pipeline.publish.matter import front_of, own_pages
from pipeline.publish.printout import Printout, line_of
from pipeline.publish.sections import choose
from pipeline.publish.styling import book_style_of

MAX_PUZZLES = 20_000


class Interior(NamedTuple):
    book: Book
    pagination: Pagination
    choices: list[Choice]
    """Its puzzles, in their order."""


def lay_out(plan: BookFile, *, bound: bool = True, pool: Pool) -> Interior:
    """Every page settled, and none written. A `bound` book has front matter and a gutter."""
    style = book_style_of(plan, bound)
    paper = paper_named(plan.paper or ("letter" if style.printer else "a4"))
    # The user's files are read first, since choosing may mean a long wait for new puzzles.
    front = front_of(plan, style) if bound else None
    back = [own_pages(matter, style) for matter in plan.back]

    def book_of(sections: list[Section]) -> Book:
        if not bound:
            sections = [replace(section, title=style.words.say("Puzzles")) for section in sections]
        return Book(
            plan.title,
            sections,
            paper,
            style,
            front,
            stock=plan.cover.stock,
            margins=plan.margins.chosen(),
            back=back,
            is_for_adults=plan.children is False,
        )

    def rehearse(sections: list[Section]) -> None:
        # Without its lessons, a book could seem too short for its printer.
        if not (style.printer and any(section.lesson for section in plan.sections)):
            write_book(io.BytesIO(), book := book_of(sections), paginate(book))

    sections, choices = choose(plan, MAX_PUZZLES, pool, rehearse)
    book = book_of(sections)
    return Interior(book, paginate(book), choices)


def print_pdf(plan: BookFile, out: Path, *, bound: bool, pool: Pool) -> Printout:
    listing = out.with_suffix(".csv")
    check_destination(out, listing, plan.exclude)
    book, pagination, choices = lay_out(plan, bound=bound, pool=pool)
    lines = [
        line_of(place.number, choice, place.section, out, place.page, place.solution_page)
        for place, choice in zip(pagination.placements, choices, strict=True)
    ]
    with staging_of(out) as folder:
        with (folder / out.name).open("wb") as file:
            write_book(file, book, pagination)
        (folder / listing.name).write_bytes(listing_bytes(lines))
    return Printout([out], listing, lines, len(pagination.pages))
