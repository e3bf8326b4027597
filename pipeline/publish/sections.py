"""A book's sections, filled with their puzzles."""

from collections.abc import Sequence
from itertools import groupby

from pipeline.config.book import BookFile, SectionFile
from pipeline.pages.book.contents import Run, Section
from pipeline.pages.grid.rules import symbols_for
from pipeline.publish.choosing.book import choose_puzzles
from pipeline.publish.choosing.stock import Choice
from pipeline.publish.choosing.workshop import Pool, quiet_pool
from pipeline.sudoku.symbols import symbols_named


def choose(
    plan: BookFile, limit: int, pool: Pool = quiet_pool
) -> tuple[list[Section], list[Choice]]:
    """The sections, and the same puzzles in one list. What lacks is generated in the pool."""
    chosen = choose_puzzles(plan, limit, pool)
    every_choice = [choice for choices in chosen for choice in choices]
    has_big_grids = any(choice.variant.size > 9 for choice in every_choice)
    sections = [
        Section(section.title, _runs(plan, section, choices, has_big_grids), section.text)
        for section, choices in zip(plan.sections, chosen, strict=True)
    ]
    return sections, every_choice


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
            [choice.solved for choice in alike],
            section.per_page or plan.per_page,
            solutions.solutions_per_page,
        )
        for variant, alike in groupby(choices, lambda choice: choice.variant)
    ]
