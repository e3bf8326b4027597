"""Which date has which puzzle. The CSV is the editor's to change, so where it speaks it wins."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from pipeline.bank.storage import refuse_a_bank_s_own, staging, unwritable
from pipeline.config.calendar import WEEKDAYS
from pipeline.errors import RequestError, RunError, option
from pipeline.publish.calendar.archive import Daily, archive_bytes, read_archive
from pipeline.publish.calendar.dates import date_meant, readings_of
from pipeline.publish.listing import (
    OF_A_CALENDAR,
    Entry,
    Printed,
    column_of,
    csv_bytes,
    entries_in,
    has_columns,
)
from pipeline.text.terminal import printable

LISTING, ARCHIVE = "calendar.csv", "calendar.json"
COLUMNS = (
    *("date", "weekday", "id", "variant", "difficulty", "rating", "effort", "file"),
    *("solution_file", "fingerprint", "rules", "link"),
)


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.listing, self._archive = folder / LISTING, folder / ARCHIVE
        self._puzzles = read_archive(self._archive)
        self.ids = {daily.day: id for id, daily in self._puzzles.items() if daily.day}
        """Each date's; only the first digits, if the editor typed no more."""
        self._entries: dict[date, Entry] = {}
        if self.listing.exists() and self.listing.stat().st_size:
            self._read_listing()

    def puzzle_on(self, day: date) -> Daily | None:
        """None also if the date has an id whose puzzle is not at hand."""
        return self._puzzles.get(self.ids.get(day, ""))

    def enter(self, day: date, daily: Daily) -> None:
        self.ids[day] = daily.row["id"]
        self._puzzles[daily.row["id"]] = daily

    def used(self) -> Printed:
        """Also the puzzles whose places others have taken, which may have appeared."""
        rows = [daily.row for daily in self._puzzles.values()]
        printed = Printed({*self._puzzles}, set(filter(None, (r["fingerprint"] for r in rows))))
        for entry in self._entries.values():
            printed.add(entry)
        return printed

    def line(self, day: date) -> dict[str, object]:
        """With whatever columns the editor has added."""
        cells = self._entries[day].cells.items() if day in self._entries else ()
        line: dict[str, object] = dict.fromkeys(COLUMNS, "")
        line |= {column_of(h) if column_of(h) in COLUMNS else h: cell for h, cell in cells}
        line |= {"date": day.isoformat(), "weekday": WEEKDAYS[day.weekday()].capitalize()}
        if daily := self.puzzle_on(day):
            line |= {name: daily.row[name] for name in COLUMNS if name in daily.row}
            line["effort"] = daily.row["effort"] and round(daily.row["effort"], 1)
            line |= {"variant": daily.variant.name, **daily.cells}
        elif day not in self.ids:
            line["fingerprint"] = ""  # Or the line would look as if it had lost its id.
        return line

    def save_archive(self) -> None:
        days = {id: day for day, id in self.ids.items()}
        for id, daily in self._puzzles.items():
            daily.day = days.get(id)
        with staging(self._archive) as folder:
            stage(self._archive, archive_bytes(self._puzzles.values()), folder)

    def listing_bytes(self) -> bytes:
        lines = [self.line(day) for day in sorted({*self.ids, *self._entries})]
        headings = list(dict.fromkeys([*COLUMNS, *(name for line in lines for name in line)]))
        return csv_bytes([headings, *(map(line.get, headings) for line in lines)])

    def _read_listing(self) -> None:
        if not has_columns(self.listing, OF_A_CALENDAR):
            raise RequestError(
                f"{self.listing} is not a calendar's list: it needs the columns date and id. "
                f"Restore them, move the file away, or choose another {option('out')}."
            )
        days: dict[str, date] = {}
        for entry in entries_in(self.listing):
            if not (day := self._date_of(entry, id := self._whole(entry.id))):
                continue
            if self._whole(self._entries.setdefault(day, entry).id) != id:
                raise RequestError(f"{entry.place} gives {day} a second puzzle. Delete one line.")
            if id and days.setdefault(id, day) != day:
                raise RequestError(
                    f"{entry.place} gives {day} the puzzle of {days[id]}. "
                    "Empty one of the ids, and that date gets a new puzzle."
                )
        # A date whose line is gone keeps its puzzle, unless that has moved to another.
        kept = {d: id for d, id in self.ids.items() if d not in self._entries and id not in days}
        self.ids = kept | {day: id for id, day in days.items()}

    def _whole(self, id: str) -> str:
        if not id or id in self._puzzles:
            return id
        return next((whole for whole in self._puzzles if whole.startswith(id)), id)

    def _date_of(self, entry: Entry, id: str) -> date | None:
        """None for a line that is no date's, such as a total."""
        text, known = entry.bare("date"), self._puzzles.get(id)
        if not id and not readings_of(text) and not entry.bare("file"):
            return None
        likely = [*readings_of(entry.bare("file")), *([known.day] if known and known.day else [])]
        if not (day := date_meant(text, likely)) and entry.bare("id") != "id":
            raise RequestError(
                f"{entry.place} has {printable(text[:40])!r} for its date, which is unclear. "
                "Write it as 2027-01-04."
            )
        return day


def stage(path: Path, data: bytes, folder: Path) -> None:
    """A file that would not change is left alone, with its time, for whatever uploads them."""
    if not (path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data):
        (folder / path.name).write_bytes(data)


@contextmanager
def opened(folder: Path) -> Iterator[Ledger]:
    """For one run at a time, since two could give a date different puzzles."""
    lock = FileLock(folder / ".calendar.lock", timeout=0)
    try:
        refuse_a_bank_s_own(folder / LISTING)
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise RunError(f"Another run is writing the calendar in {folder}. Wait for it.") from None
    except OSError as error:
        raise unwritable(folder, error) from None
    try:
        yield Ledger(folder)
    finally:
        lock.release()
