"""A print from start to end: choose the puzzles, draw them, and put the files in place together."""

import io
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.bank.lists.print_list import Listed
from pipeline.config.book import BookFile
from pipeline.config.choosing import ChoiceKeys
from pipeline.drawing.book.contents import Book, Section
from pipeline.drawing.book.document import paginate, write_book
from pipeline.drawing.book.pagination import Pagination
from pipeline.drawing.paper import paper_named
from pipeline.errors import spelled_as_keys
from pipeline.execution.connect import Pool
from pipeline.publishing.choosing.book import BookChoice
from pipeline.publishing.matter import front_of, own_pages
from pipeline.publishing.printout import Print, Printout
from pipeline.publishing.sections import choose
from pipeline.publishing.styling import book_style_of

MAX_PUZZLES = 20_000


class Interior(NamedTuple):
    book: Book
    pagination: Pagination
    puzzles: list[Listed]


def lay_out(choice: BookChoice) -> Interior:
    """Settle every page, and write none. Only a book file gives front matter and a gutter."""
    with spelled_as_keys(ChoiceKeys.model_fields.keys() - {"order"} if choice.plan.path else ()):
        return _lay_out(choice)


def _lay_out(choice: BookChoice) -> Interior:
    plan = choice.plan
    bound = plan.path is not None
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

    sections, puzzles = choose(choice, MAX_PUZZLES, rehearse)
    book = book_of(sections)
    return Interior(book, paginate(book), puzzles)


def print_pdf(plan: BookFile, out: Path, pool: Pool, force: bool = False) -> Printout:
    job = Print(plan, out, out.with_suffix(".csv"), pool, force=force)
    job.check([out])
    book, pagination, puzzles = lay_out(job.choice)
    placed = [
        replace(
            each,
            section=place.section,
            file=out.name,
            page=place.page,
            solution_page=place.solution_page,
        )
        for each, place in zip(puzzles, pagination.placements, strict=True)
    ]
    with job.writing([out], placed) as (staged, printout), staged.path_for(out).open("wb") as file:
        write_book(file, book, pagination)
    printout.pages = len(pagination.pages)
    return printout
