"""A calendar's run from start to end: give the dates their puzzles, draw them, and record it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any

from pipeline.config.calendar import CalendarFile
from pipeline.errors import RequestError, option
from pipeline.formats.links.writers import SudokuPadWriter
from pipeline.pages.bare import file_of
from pipeline.publish.calendar.archive import Daily
from pipeline.publish.calendar.drawing import Artist
from pipeline.publish.calendar.ledger import COLUMNS, Ledger, opened, stage
from pipeline.publish.calendar.scheduling import Schedule, weekday_of
from pipeline.publish.choosing.workshop import Pool
from pipeline.publish.destination import staging_of
from pipeline.sudoku.symbols import STANDARD

_WEEK = 7
_LONGEST_CELL = 32_767  # Of a spreadsheet.


def make_calendar(
    plan: CalendarFile, first: date | None, count: int, out: Path, pool: Pool
) -> dict[str, Any]:
    """With no first date it goes on from the calendar's last, or starts today. Gives a summary."""
    artist, week = Artist(plan), plan.week()
    with opened(out) as ledger:
        span = _span(first, count, ledger)
        days = [day for day in span if day in ledger.ids or weekday_of(day) in week]
        new = [day for day in days if day not in ledger.ids]
        earlier = _earlier(days, new, ledger) if plan.yesterday else {}
        drawn = sorted({*days, *earlier})
        schedule = Schedule(plan, ledger, pool)
        if new:
            artist.rehearse({day: each.variants for day, each in schedule.suppliers.items()})
        schedule.look_up([day for day in sorted({*drawn, *earlier.values()}) if day not in new])
        schedule.fill(new)
        dailies = {day: daily for day in ledger.ids if (daily := ledger.puzzle_on(day))}
        files = []
        with staging_of(ledger.listing) as folder:
            for day in drawn:
                before = (earlier[day], dailies[earlier[day]]) if day in earlier else None
                for name, data in _files(day, dailies[day], before, plan, artist).items():
                    stage(out / name, data, folder)
                    files.append(out / name)
            stage(ledger.listing, ledger.listing_bytes(), folder)
            # Before any grid is in place, so that none is seen whose date could still change.
            ledger.save_archive()
    lines = [ledger.line(day) for day in days]
    return {
        "csv": str(ledger.listing),
        "from": span[0].isoformat(),
        "to": span[-1].isoformat(),
        "puzzles": len(days),
        "new": len(new),
        "bands": dict(Counter(dailies[day].solved.band for day in days)),
        "files": list(map(str, files)),
        "dates": [{name: line[name] for name in COLUMNS} for line in lines],
    }


def _span(first: date | None, count: int, ledger: Ledger) -> list[date]:
    try:
        first = first or (max(ledger.ids) + timedelta(1) if ledger.ids else date.today())
        return [first + timedelta(number) for number in range(count)]
    except OverflowError:
        raise RequestError(f"The dates run past {date.max}. Check {option('from')}.") from None


def _earlier(days: Sequence[date], new: Sequence[date], ledger: Ledger) -> dict[date, date]:
    """Whose solution goes beneath each of these dates, and beneath any that follows a new one."""
    dated, wanted, added = sorted({*ledger.ids, *days}), set(days), set(new)
    return {
        day: before
        for before, day in pairwise(dated)
        if (day - before).days <= _WEEK and (day in wanted or before in added)
    }


def _files(
    day: date, daily: Daily, before: tuple[date, Daily] | None, plan: CalendarFile, artist: Artist
) -> dict[str, bytes]:
    """By their names, which are noted in the date's cells."""
    files: dict[str, bytes] = {}
    artworks = artist.artworks(day, daily, before)
    stems = {"file": f"{day}", "solution_file": f"{day}-solution"}
    for (column, stem), artwork in zip(stems.items(), artworks, strict=True):
        named = {f"{stem}.{format}": file_of(artwork, format, plan.dpi) for format in plan.format}
        daily.cells[column] = " ".join(named)
        files |= named
    daily.cells["rules"] = artist.rules(day, daily.variant)
    if "link" not in daily.cells:
        link = SudokuPadWriter(daily.variant, STANDARD).line(daily.row)
        daily.cells["link"] = link if len(link) <= _LONGEST_CELL else ""
    return files
