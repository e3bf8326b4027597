"""Checking the options that every command which writes a bank has."""

from pipeline.bank.keys import KEY_COLUMNS, default_distinct
from pipeline.errors import RequestError, one_of, option
from pipeline.sudoku.variant import Variant

MAX_COUNT = 1_000_000_000


def resolve_distinct(distinct: str | None, variant: Variant) -> str:
    return one_of(f"{option('distinct')} value", distinct or default_distinct(variant), KEY_COLUMNS)


def parse_pages(pages: str | int) -> int:
    """How many rows get pages."""
    word = str(pages).strip().lower()
    if word in ("all", "none"):
        return MAX_COUNT if word == "all" else 0
    if not word.isdecimal() or len(word) > 12:
        raise RequestError(
            f"{option('pages')} takes all, none or a number of puzzles, not {pages!r}."
        )
    return int(word)


def parse_paper(paper: str | None) -> str | None:
    if not paper:
        return None
    from pipeline.drawing.volume import PAPERS  # Slow to load.

    return one_of("paper", paper, PAPERS)
