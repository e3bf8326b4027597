"""A book's sections, filled with their puzzles."""

from collections.abc import Sequence
from itertools import groupby

from pipeline.config.book import BookFile, SectionFile
from pipeline.pages.book.contents import Run, Section
from pipeline.pages.grid.icons import are_icons
from pipeline.publish.choosing.book import choose_puzzles
from pipeline.publish.choosing.stock import Choice
from pipeline.publish.choosing.workshop import Pool, quiet_pool
from pipeline.publish.styling import symbols_of
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.variant import Variant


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
    solutions = plan if section.solutions_per_page is None else section
    return [
        Run(
            variant,
            _symbols(plan, section, variant, has_big_grids),
            [choice.solved for choice in alike],
            section.per_page or plan.per_page,
            solutions.solutions_per_page,
        )
        for variant, alike in groupby(choices, lambda choice: choice.variant)
    ]


def _symbols(
    plan: BookFile, section: SectionFile, variant: Variant, has_big_grids: bool
) -> tuple[str, ...]:
    chosen = section.symbols or plan.symbols
    # 0-F, set for a whole print, is meant for its big grids and not for the 9x9 ones among them.
    is_for_others = has_big_grids and variant.size <= 9 and not section.symbols
    if is_for_others and not are_icons(symbols_of(variant_named("4x4"), chosen)):
        chosen = None
    return symbols_of(variant, chosen)
