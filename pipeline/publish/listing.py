"""The CSV that lists what a print holds, and that a later print reads to leave those out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import RequestError
from pipeline.text.decoding import open_text
from pipeline.text.fields import as_spreadsheet_text, separators_in, split_fields
from pipeline.text.terminal import printable

MAX_LISTING_BYTES = 100_000_000
OF_A_PRINT, OF_A_CALENDAR = {"number", "solution_page"}, {"date", "id"}
"""The columns that tell each kind of list."""
_HEADER_WITHIN_LINES = 30
_WHOLE_ID = re.compile(r"[0-9a-f]{32}")
_ID = re.compile(r"[0-9a-f]{8,32}")
_FINGERPRINT = re.compile(r"[0-9a-f]{16,}")
# About one fingerprint in a thousand looks like a number, which a spreadsheet would round.
_HASH_LIKE_A_NUMBER = re.compile(r"(?=.{16})\d+(e\d+)?")


class Line(NamedTuple):
    """The columns, in order."""

    number: int
    page: int | None
    solution_page: int | None
    section: str
    id: str
    variant: str
    difficulty: str | None
    rating: float | None
    fingerprint: str | None
    file: str


@dataclass
class Printed:
    """Puzzles that must not appear again."""

    ids: set[str] = field(default_factory=set)
    """Whole, or their first digits as a page shows them."""
    fingerprints: set[str] = field(default_factory=set)

    def add(self, entry: "Entry") -> None:
        self.ids.update(filter(None, [entry.id]))
        self.fingerprints.update(filter(_FINGERPRINT.fullmatch, [entry.bare("fingerprint")]))

    def copy(self) -> "Printed":
        return Printed(set(self.ids), set(self.fingerprints))


class Entry(NamedTuple):
    """A line of a list, as it was last saved."""

    place: str
    """Such as `Line 3 of book.csv`."""
    cells: dict[str, str]
    """By their headings."""

    def bare(self, column: str) -> str:
        return next((_bare(cell) for h, cell in self.cells.items() if column_of(h) == column), "")

    @property
    def id(self) -> str:
        """Empty on a line that names no puzzle."""
        if _ID.fullmatch(id := self.bare("id")):
            return id
        if id in ("", "id"):
            return ""
        raise self.lost_id()

    def lost_id(self) -> RequestError:
        return RequestError(
            f"{self.place} has {printable(self.bare('id')[:40])!r} where a puzzle's id belongs. "
            "Restore the id (8 to 32 hex digits), or delete the line."
        )


def listing_bytes(lines: Iterable[Line]) -> bytes:
    return csv_bytes([Line._fields, *lines])


def csv_bytes(lines: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in line] for line in lines)
    # Excel misreads accents without the mark, and some scripts trip on it, so add it only then.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def has_columns(path: Path, columns: set[str]) -> bool:
    try:
        return columns <= set(map(column_of, _header(_lines(path), path)[0]))
    except RequestError:
        return False


def is_listing(path: Path) -> bool:
    """Whether a print or a calendar wrote the file."""
    return has_columns(path, OF_A_PRINT) or has_columns(path, {*OF_A_CALENDAR, "solution_file"})


def read_listings(paths: Iterable[Path]) -> Printed:
    printed = Printed()
    for entry in (entry for path in paths for entry in entries_in(path)):
        printed.add(entry)
        # Skipping the line would let its puzzle be printed twice. Totals and notes have no id.
        has_hash = entry.bare("fingerprint") or _WHOLE_ID.search(" ".join(entry.cells.values()))
        if has_hash and not entry.bare("id"):
            raise entry.lost_id()
    return printed


def entries_in(path: Path) -> Iterator[Entry]:
    lines = _lines(path)
    headings, separator, header_line = _header(lines, path)
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            cells: dict[str, str] = {}
            for number, (heading, cell) in enumerate(zip_longest(headings, row, fillvalue=""), 1):
                if heading and heading not in cells:
                    cells[heading] = cell
                elif cell:
                    cells[f"column {number}"] = cell
            yield Entry(f"Line {header_line + reader.line_num} of {path}", cells)
    except csv.Error as error:
        raise RequestError(f"{path} cannot be read as CSV: {error}. Save it again.") from None


@lru_cache
def column_of(heading: str) -> str:
    return _bare(heading).replace(" ", "_")


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and _HASH_LIKE_A_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return as_spreadsheet_text(cell)


def _lines(path: Path) -> Iterator[str]:
    with open_text(path, MAX_LISTING_BYTES) as text:
        yield from text.lines()


def _header(lines: Iterator[str], path: Path) -> tuple[list[str], str, int]:
    """The headings, their separator and their line, which may come below a title."""
    for number, line in zip(range(1, _HEADER_WITHIN_LINES + 1), lines, strict=False):
        for separator in separators_in(line, also="|") or [","]:
            headings = [heading.strip() for heading in split_fields(line, separator)]
            if "id" in map(column_of, headings):
                return headings, separator, number
    raise RequestError(
        f"{path} has no column named id. To exclude a print, give the CSV written beside it."
    )


def _bare(cell: str) -> str:
    """Without the quotes, apostrophes and ="..." that keep a cell text."""
    return cell.strip().lstrip("=").strip("\"' \N{NO-BREAK SPACE}").lower()
