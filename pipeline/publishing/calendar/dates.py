"""Dates as spreadsheets save them again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

_DAY_ZERO = date(1899, 12, 30)  # A spreadsheet counts its dates from this day.
_THREE_NUMBERS = re.compile(r"(\d{1,4})[-./ ]+(\d{1,2})[-./ ]+(\d{1,4})(?!\d)")


def readings_of(text: str) -> set[date]:
    """Every date that a text could mean: 1/4/27 is in January to some, and in April to others."""
    if re.fullmatch(r"\d{5}", text):
        return {_DAY_ZERO + timedelta(int(text))}
    readings = set()
    if match := _THREE_NUMBERS.search(text):
        a, b, c = map(int, match.groups())
        year = c if len(match[3]) > 2 else 2000 + c
        for numbers in [(a, b, c)] if len(match[1]) > 2 else [(year, b, a), (year, a, b)]:
            with suppress(ValueError):
                readings.add(date(*numbers))
    return readings


def date_meant(text: str, likely: Iterable[date]) -> date | None:
    """The first likely date that a text allows, or else its one reading.

    A date in words allows any of the likely ones.
    """
    readings = readings_of(text)
    allowed = (day for day in likely if day in readings or not readings)
    return next(allowed, None) or (readings.pop() if len(readings) == 1 else None)
