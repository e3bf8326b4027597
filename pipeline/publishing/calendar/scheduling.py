"""Giving dates their puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from datetime import date
from functools import cache, cached_property

from pipeline.bank.lists.archive import Daily
from pipeline.bank.lists.print_list import Listed
from pipeline.bank.selection.exclusions import Exclusions
from pipeline.bank.selection.selector import look_up
from pipeline.bank.stored import StoredPuzzle
from pipeline.config.calendar import WEEKDAYS, CalendarFile, Day
from pipeline.errors import RequestError
from pipeline.execution.connect import Pool
from pipeline.publishing.calendar.record import CalendarRecord
from pipeline.publishing.choosing.generated_banks import GeneratedBanks
from pipeline.publishing.choosing.sources import GeneratedSource, PuzzleSource, naming, source_of
from pipeline.publishing.choosing.taken import Taken
from pipeline.publishing.register import Register, calendar_as_list

_MOST_EXCLUDED = 100_000  # Of a bank or a file. The archive keeps larger ones by their paths.


def weekday_of(day: date) -> str:
    return WEEKDAYS[day.weekday()]


def on(weekday: str) -> AbstractContextManager[None]:
    return naming(f"On {weekday.capitalize()}s")


class Schedule:
    def __init__(self, plan: CalendarFile, record: CalendarRecord, pool: Pool) -> None:
        self._plan, self._record = plan, record
        self._generated = GeneratedBanks(plan.folder, pool)
        self._register = Register(plan.folder, plan.path, record.archive_path)
        self._new: list[StoredPuzzle] = []
        variants = []
        if plan.exclude:
            with suppress(RequestError):  # If the banks are needed, that will be said.
                variants = [variant for each in self.sources.values() for variant in each.variants]
        own = record.list_path, record.archive_path
        self._exclusions = Exclusions(plan.exclude, list(dict.fromkeys(variants)), own)
        self._exclusions.inherit(record.archive.excluded, record.archive_path)
        self.inputs = self._exclusions.files

    @cached_property
    def sources(self) -> dict[str, PuzzleSource]:
        """By weekday. Dates that have their puzzles need none, so their banks may be gone."""
        sources, sharing = {}, self._plan.sharing_the_sample()
        source_for = cache(self._source)  # A sample is slow to read.
        for weekday, day in self._plan.week().items():
            with on(weekday):
                source = source_for(day)
            if weekday in sharing and isinstance(source, GeneratedSource):
                source = source.like_a_part(sharing.index(weekday), len(sharing))
            sources[weekday] = source
        return sources

    def _source(self, day: Day) -> PuzzleSource:
        try:
            return source_of(day, 1, None, self._generated)
        except RequestError as error:
            if day.like and day.like == self._plan.like and day.variant != self._plan.variant:
                way_out = "To do without the top's sample, give this weekday `like = []`."
                raise RequestError(f"{error} {way_out}") from None
            raise

    def look_up(self) -> None:
        """Find the puzzles of which the list has only the ids, as far as they can be found."""
        record = self._record
        if not (ids := {day: id for day, id in record.ids.items() if not record.puzzle_on(day)}):
            return
        found = self._register.look_up(ids.values())
        if unknown := set(ids.values()) - found.keys():
            banks = {bank.path: bank for each in self.sources.values() for bank in each.banks}
            found |= look_up(list(banks.values()), unknown)
        for day, id in ids.items():
            if id in found:
                record.enter(day, found[id])

    def daily(self, day: date) -> Daily:
        if daily := self._record.puzzle_on(day):
            return daily
        raise RequestError(
            f"{self._record.list_path} gives {day} the puzzle {self._record.ids[day]}, which none "
            "of the calendar's banks holds. Name its bank for a weekday, or empty the id, and "
            "the date gets a new puzzle."
        )

    def fill(self, days: Sequence[date]) -> None:
        """Each date gets a puzzle that neither the calendar nor another publication has used."""
        alike: dict[tuple[str, str | None], list[date]] = defaultdict(list)
        for day in days:
            # Several bands take a week each, however few dates a run has.
            bands = self.sources[weekday_of(day)].bands or (None,)
            alike[weekday_of(day), bands[(day.toordinal() - 1) // 7 % len(bands)]].append(day)
        used = self._used(days) if days else []

        def choose() -> dict[date, StoredPuzzle]:
            taken, chosen = (
                Taken(used, self._exclusions, self._register),
                dict[date, StoredPuzzle](),
            )
            for (weekday, band), dates in alike.items():
                with on(weekday):
                    puzzles = self.sources[weekday].take(band, len(dates), taken)
                chosen.update(zip(dates, puzzles, strict=False))
            return chosen

        for day, puzzle in sorted(self._generated.settle(choose).items()):
            self._record.enter(day, puzzle)
            self._new.append(puzzle)

    def register(self) -> None:
        """Bring the archive up to date, and tell other publications of its puzzles."""
        archive, path = self._record.archive, self._record.archive_path
        self._record.note_dates()
        archive.excluded = self._exclusions.as_words(path, _MOST_EXCLUDED)
        self._register.enter(calendar_as_list(archive, path), self._new)

    def _used(self, new_days: Sequence[date]) -> list[Listed]:
        """Every puzzle that has been in this folder, even if the folder has been emptied since."""
        record = self._record
        own = calendar_as_list(record.archive, record.archive_path)
        used = [*own.puzzles]
        used += (
            Listed(line.id, None, fingerprint=line.fingerprint)
            for line in record.lines.values()
            if line.id not in record.archive.puzzles
        )
        if copy := self._register.own_copy(own.publication):
            # A date whose record is lost may have its puzzle again.
            lost = {str(day) for day in new_days if day not in record.drawn}
            used += (each for each in (*copy.puzzles, *copy.retired) if each.section not in lost)
        return used
