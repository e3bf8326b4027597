"""A book's sections, filled with their puzzles."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from pipeline.bank import open_bank
from pipeline.bank.filters import GradeRanges
from pipeline.config.book import BookFile, SectionFile
from pipeline.errors import RequestError
from pipeline.grading.bands import parse_bands
from pipeline.pages.book.contents import Run, Section
from pipeline.pages.grid.rules import symbols_for
from pipeline.pages.solved import SolvedPuzzle
from pipeline.publish.listing import read_listings
from pipeline.publish.selection import Choice, Selection, select
from pipeline.sudoku.symbols import symbols_named


def choose(plan: BookFile, limit: int) -> tuple[list[Section], list[Choice]]:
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
