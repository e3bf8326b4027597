"""What Amazon's Kindle Direct Publishing asks of a paperback's interior."""

from pipeline.errors import RequestError, option
from pipeline.pages.paper import INCH, Paper

SMALLEST_TYPE = 7
THINNEST_LINE = 0.75
# Up to this many pages: the least inner margin.
GUTTERS = {
    150: 0.375 * INCH,
    300: 0.5 * INCH,
    500: 0.625 * INCH,
    700: 0.75 * INCH,
    828: 0.875 * INCH,
}
_FEWEST_PAGES = 24
_MOST_LETTER_PAGES = 590
_WIDEST, _SHORTEST, _TALLEST = 8.5 * INCH, 6 * INCH, 11.7 * INCH


def check_paper(paper: Paper) -> None:
    if paper.width > _WIDEST + 0.5 or not _SHORTEST <= paper.height <= _TALLEST:
        raise RequestError(
            f"KDP does not print on {paper.name}: its pages are at most 8.5 inches wide, and 6 to "
            f"11.69 high. Use {option('paper')} 8.5x11, 8x10, 6x9 or 5.5x8.5."
        )


def check_page_count(paper: Paper, pages: int) -> None:
    most = _MOST_LETTER_PAGES if paper.width > _WIDEST - 0.5 else max(GUTTERS)
    if pages < _FEWEST_PAGES:
        raise RequestError(
            f"KDP needs at least {_FEWEST_PAGES} pages, and this book has {pages}. "
            f"Add puzzles with {option('count')}, or lower {option('per_page')} or "
            f"{option('solutions_per_page')}."
        )
    if pages > most:
        raise RequestError(
            f"KDP binds at most {most} pages on {paper.name} paper, and this book has {pages:,}. "
            f"Lower {option('count')}, or raise {option('per_page')} or "
            f"{option('solutions_per_page')}."
        )
