"""A whole document as one PDF: a bound book, or loose puzzles with their solutions."""

from typing import BinaryIO

from pipeline.pages.book.contents import Book
from pipeline.pages.book.pagination import Pagination
from pipeline.pages.canvas.pdf import Pdf
from pipeline.pages.canvas.surface import CENTRE, LEFT, RIGHT, Box
from pipeline.pages.layouts import check_legible
from pipeline.pages.paper import INCH, Paper
from pipeline.pages.printers import GUTTERS
from pipeline.pages.sheet import body_of, draw_page_number

# A pencil needs more room by the spine than the binding does.
_ELBOW_ROOM = INCH / 8


def paginate(book: Book) -> Pagination:
    """Lay the book out, or refuse it if it could not be read or, by its printer, printed."""
    if printer := book.style.printer:
        printer.check_paper(book.paper)
    if book.front or printer:
        # The gutter grows with the page count, and a wider gutter can add pages.
        for most_pages, gutter in (printer.gutters if printer else GUTTERS).items():
            pagination = Pagination(book, max(gutter, book.paper.margin) + _ELBOW_ROOM)
            if len(pagination.pages) <= most_pages:
                break
    else:
        pagination = Pagination(book, inner_margin=0)

    def body_on(paper: Paper) -> Box:
        inner = pagination.inner_margin and max(pagination.inner_margin, paper.margin + _ELBOW_ROOM)
        return body_of(paper.type_area(1, inner), book.style)

    for sheet in pagination.sheets.values():
        check_legible(sheet, body_on)
    if printer:
        printer.check_page_count(book.paper, len(pagination.pages), book.stock)
    return pagination


def write_book(file: BinaryIO, book: Book, pagination: Pagination) -> None:
    pdf = Pdf(file, book.paper.width, book.paper.height, bare=bool(book.style.printer))
    for number, page in enumerate(pagination.pages, 1):
        surface, area = pdf.new_page(), book.paper.type_area(number, pagination.inner_margin)
        if page.draw:
            page.draw(surface, area)
        if page.numbered:
            outside = RIGHT if number % 2 else LEFT
            align = outside if pagination.inner_margin else CENTRE
            draw_page_number(surface, area, book.style, number, align)
        pdf.add_page(surface)
    pdf.finish(book.title, book.front.author if book.front else "", pagination.bookmarks)
