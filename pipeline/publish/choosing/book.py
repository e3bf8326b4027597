"""Choosing the puzzles of all a book's sections."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from pipeline.config.book import BookFile, SectionFile
from pipeline.config.choosing import Order
from pipeline.pages.solved import SolvedPuzzle
from pipeline.publish.choosing.ordering import in_order
from pipeline.publish.choosing.seams import smooth, stretches_of
from pipeline.publish.choosing.selection import too_many
from pipeline.publish.choosing.sources import Commission, Supplier, naming, supplier_of
from pipeline.publish.choosing.stock import Choice
from pipeline.publish.choosing.workshop import Pool, Workshop
from pipeline.publish.listing import Printed, read_listings


@dataclass(frozen=True)
class _Part:
    section: SectionFile
    supplier: Supplier
    order: Order | None
    """None keeps the order of its ids."""

    def arranged(self, choices: list[Choice]) -> list[Choice]:
        return in_order(choices, self.order, self.supplier.variants) if self.order else choices

    def sketch(self, choices: list[Choice]) -> list[SolvedPuzzle]:
        if isinstance(self.supplier, Commission):
            return self.supplier.stand_ins(self.section.count or 0)
        return [choice.solved for choice in self.arranged(choices)]


def choose_puzzles(
    plan: BookFile, limit: int, pool: Pool, rehearse: Callable[[list[list[SolvedPuzzle]]], None]
) -> list[list[Choice]]:
    """Each section's, in order. No section repeats another's.

    Before any is generated, `rehearse` is given the sections with stand-ins, to find mistakes.
    """
    if sum(section.count or 0 for section in plan.sections) > limit:
        raise too_many(limit)
    excluded = read_listings(map(Path, plan.exclude))
    workshop = Workshop(plan.folder, pool)
    parts = []
    for section in plan.sections:
        with naming_section(plan, section):
            supplier = supplier_of(section, section.count or 1, plan.seed, workshop, section.ids)
        order = section.order or (None if section.ids else plan.order or "effort")
        parts.append(_Part(section, supplier, order))

    def choose() -> list[list[Choice]]:
        printed = excluded.copy()
        chosen: list[list[Choice]] = []
        for part in parts:
            with naming_section(plan, part.section):
                room = limit - sum(map(len, chosen))
                if (part.section.count or 0) > room:
                    raise too_many(room)
                chosen.append(part.supplier.choose(part.section.count, printed, room))
        return chosen if workshop.is_lacking else _smoothed(parts, chosen, printed)

    def with_stand_ins(chosen: list[list[Choice]]) -> None:
        sections = [part.sketch(choices) for part, choices in zip(parts, chosen, strict=True)]
        if all(sections):
            rehearse(sections)

    chosen = workshop.settle(choose, with_stand_ins)
    return [part.arranged(choices) for part, choices in zip(parts, chosen, strict=True)]


def naming_section(plan: BookFile, section: SectionFile) -> AbstractContextManager[None]:
    is_plain = len(plan.sections) == 1 and section.banks
    return naming(None if is_plain else f"In the section {section.title!r}")


def _smoothed(
    parts: Sequence[_Part], chosen: Sequence[list[Choice]], printed: Printed
) -> list[list[Choice]]:
    rising = {
        number: stretches_of(part.supplier, choices)
        for number, (part, choices) in enumerate(zip(parts, chosen, strict=True))
        if part.order == "effort"
    }
    smooth([stretch for stretches in rising.values() for stretch in stretches], printed)
    return [
        [choice for stretch in rising[number] for choice in stretch.chosen]
        if number in rising
        else choices
        for number, choices in enumerate(chosen)
    ]
