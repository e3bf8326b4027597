"""A book's sections, filled with their puzzles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from pipeline.config.book import BookFile, SectionFile
from pipeline.errors import RequestError
from pipeline.pages.book.contents import Run, Section
from pipeline.pages.grid.icons import are_icons
from pipeline.pages.solved import SolvedPuzzle
from pipeline.publish.choosing.book import choose_puzzles, naming_section
from pipeline.publish.choosing.stock import Choice
from pipeline.publish.choosing.techniques import technique_of
from pipeline.publish.choosing.workshop import Pool
from pipeline.publish.lessons import lesson_for
from pipeline.publish.styling import symbols_of
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.variant import Variant


def choose(
    plan: BookFile,
    limit: int,
    pool: Pool,
    rehearse: Callable[[list[Section]], None],
) -> tuple[list[Section], list[Choice]]:
    """The sections, and the same puzzles in one list. What lacks is generated in the pool.

    Before that, `rehearse` is given sections of stand-ins, without their lessons, to find mistakes.
    """

    def check(puzzles: list[list[SolvedPuzzle]]) -> None:
        rehearse(sections := _sections(plan, puzzles))
        for keys, section in zip(plan.sections, sections, strict=True):
            with naming_section(plan, keys):
                if (technique := _taught(keys)) and not keys.banks:
                    technique_of(technique, section.runs[0].variant)

    chosen = choose_puzzles(plan, limit, pool, check)
    sections = _sections(plan, [[choice.solved for choice in choices] for choices in chosen])
    every_choice = [choice for choices in chosen for choice in choices]
    ids = {choice.row["id"] for choice in every_choice}
    for number, (keys, choices) in enumerate(zip(plan.sections, chosen, strict=True)):
        with naming_section(plan, keys):
            if technique := _taught(keys):
                # A generated bank's spare rows change with each volume, and a lesson must not.
                banks = list({choice.bank: None for choice in choices if keys.banks})
                lesson = lesson_for(technique, sections[number].runs, banks, ids)
                sections[number] = replace(sections[number], lesson=lesson)
    return sections, every_choice


def _taught(section: SectionFile) -> str | None:
    """`lesson = true` stands for the technique that the section's puzzles are chosen by."""
    if section.lesson is not True:
        return section.lesson or None
    if not (technique := section.hardest or section.require) or "," in technique:
        raise RequestError(
            "`lesson = true` teaches the one technique of `hardest` or `require`. Set one of "
            'those, or name the technique, as in `lesson = "x-wing"`.'
        )
    return technique


def _sections(plan: BookFile, chosen: Sequence[Sequence[SolvedPuzzle]]) -> list[Section]:
    has_big_grids = any(each.puzzle.variant.size > 9 for puzzles in chosen for each in puzzles)
    return [
        Section(section.title, _runs(plan, section, puzzles, has_big_grids), section.text)
        for section, puzzles in zip(plan.sections, chosen, strict=True)
    ]


def _runs(
    plan: BookFile, section: SectionFile, puzzles: Sequence[SolvedPuzzle], has_big_grids: bool
) -> list[Run]:
    solutions = plan if section.solutions_per_page is None else section
    return [
        Run(
            variant,
            _symbols(plan, section, variant, has_big_grids),
            list(alike),
            section.per_page or plan.per_page,
            solutions.solutions_per_page,
        )
        for variant, alike in groupby(puzzles, lambda each: each.puzzle.variant)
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
