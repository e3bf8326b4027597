"""Giving dates their puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import date
from functools import cache, cached_property
from pathlib import Path

import pyarrow.compute as pc

from pipeline.config.calendar import WEEKDAYS, CalendarFile, Day
from pipeline.errors import RequestError
from pipeline.publish.calendar.archive import Daily
from pipeline.publish.calendar.ledger import Ledger
from pipeline.publish.choosing.sources import Commission, Supplier, naming, supplier_of
from pipeline.publish.choosing.stock import Choice, earliest, unprinted
from pipeline.publish.choosing.workshop import Pool, Workshop
from pipeline.publish.listing import Printed, read_listings


def weekday_of(day: date) -> str:
    return WEEKDAYS[day.weekday()]


def on(weekday: str) -> AbstractContextManager[None]:
    return naming(f"On {weekday.capitalize()}s")


class Schedule:
    def __init__(self, plan: CalendarFile, ledger: Ledger, pool: Pool) -> None:
        self._plan, self._ledger, self._workshop = plan, ledger, Workshop(plan.folder, pool)
        self._excluded = read_listings(map(Path, plan.exclude))

    @cached_property
    def suppliers(self) -> dict[str, Supplier]:
        """By weekday. Dates that have their puzzles need none, so their banks may be gone."""
        suppliers, sharing = {}, self._plan.sharing_the_sample()
        supplier_for = cache(self._supplier)  # A sample is slow to read.
        for weekday, day in self._plan.week().items():
            with on(weekday):
                supplier = supplier_for(day)
            if weekday in sharing and isinstance(supplier, Commission):
                supplier = supplier.like_a_part(sharing.index(weekday), len(sharing))
            suppliers[weekday] = supplier
        return suppliers

    def _supplier(self, day: Day) -> Supplier:
        try:
            return supplier_of(day, 1, None, self._workshop)
        except RequestError as error:
            if day.like and day.like == self._plan.like and day.variant != self._plan.variant:
                way_out = "To do without the top's sample, give this weekday `like = []`."
                raise RequestError(f"{error} {way_out}") from None
            raise

    def fill(self, days: Sequence[date]) -> None:
        """Each date gets a puzzle that the calendar has never used."""
        alike: dict[tuple[str, str | None], list[date]] = defaultdict(list)
        for day in days:
            # Several bands take a week each, however few dates a run has.
            bands = self.suppliers[weekday_of(day)].bands or (None,)
            alike[weekday_of(day), bands[(day.toordinal() - 1) // 7 % len(bands)]].append(day)

        def choose() -> dict[date, Choice]:
            printed, chosen = self._ledger.used(), dict[date, Choice]()
            printed.ids |= self._excluded.ids
            printed.fingerprints |= self._excluded.fingerprints
            for (weekday, band), dates in alike.items():
                with on(weekday):
                    choices = self.suppliers[weekday].take(band, len(dates), printed)
                chosen.update(zip(dates, choices, strict=False))
            return chosen

        for day, choice in sorted(self._workshop.settle(choose).items()):
            self._ledger.enter(day, Daily(choice.variant, choice.row, day, {}))

    def look_up(self, days: Sequence[date]) -> None:
        """Find in the banks the puzzles of which the ledger has only the ids."""
        ids = {day: self._ledger.ids[day] for day in days if not self._ledger.puzzle_on(day)}
        if not ids:
            return
        wanted = pc.utf8_slice_codeunits(pc.field("id"), 0, 8).isin([i[:8] for i in ids.values()])
        banks = {bank.path: bank for each in self.suppliers.values() for bank in each.banks}
        found = [
            choice
            for bank in banks.values()
            for choice in earliest(unprinted(bank, wanted, Printed()), bank, len(bank))
        ]
        for day, id in ids.items():
            if not (choice := next((c for c in found if c.row["id"].startswith(id)), None)):
                raise RequestError(
                    f"{self._ledger.listing} gives {day} the puzzle {id}, which none of the "
                    "calendar's banks holds. Name its bank for a weekday, or empty the id, and "
                    "the date gets a new puzzle."
                )
            self._ledger.enter(day, Daily(choice.variant, choice.row, day, {}))
