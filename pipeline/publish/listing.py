"""The CSV that lists what a print holds, and that a later print reads to leave those out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import RequestError
from pipeline.text.decoding import open_text
from pipeline.text.fields import as_spreadsheet_text, separators_in
from pipeline.text.terminal import printable

MAX_LISTING_BYTES = 100_000_000
_HEADER_WITHIN_LINES = 30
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

    def copy(self) -> "Printed":
        return Printed(set(self.ids), set(self.fingerprints))


def listing_bytes(lines: Iterable[Line]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Line._fields)
    writer.writerows([_as_text(cell) for cell in line] for line in lines)
    # Excel misreads accents without the mark, and some scripts trip on it, so add it only then.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def is_listing(path: Path) -> bool:
    """Whether an earlier print wrote the file, so that it may be replaced."""
    try:
        return {"number", "solution_page"} <= set(_header(_lines(path), path)[0])
    except RequestError:
        return False


def read_listings(paths: Iterable[Path]) -> Printed:
    printed = Printed()
    for path in paths:
        try:
            _read(path, printed)
        except csv.Error as error:
            raise RequestError(f"{path} cannot be read as CSV: {error}. Save it again.") from None
    return printed


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and _HASH_LIKE_A_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return as_spreadsheet_text(cell)


def _lines(path: Path) -> Iterator[str]:
    with open_text(path, MAX_LISTING_BYTES) as text:
        yield from text.lines()


def _header(lines: Iterator[str], path: Path) -> tuple[list[str], str, int]:
    """The column names, their separator and their line, which may come below a title."""
    for number, line in zip(range(1, _HEADER_WITHIN_LINES + 1), lines, strict=False):
        for separator in separators_in(line, also="|") or [","]:
            names = [_bare(name).replace(" ", "_") for name in line.split(separator)]
            if "id" in names:
                return names, separator, number
    raise RequestError(
        f"{path} has no column named id. To exclude a print, give the CSV written beside it."
    )


def _read(path: Path, printed: Printed) -> None:
    lines = _lines(path)
    names, separator, header_line = _header(lines, path)
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    for row in reader:
        cells = dict(zip(names, map(_bare, row), strict=False))
        id, fingerprint = cells.get("id", ""), cells.get("fingerprint", "")
        if _FINGERPRINT.fullmatch(fingerprint):
            printed.fingerprints.add(fingerprint)
        if _ID.fullmatch(id):
            printed.ids.add(id)
        elif id != "id" and (id or fingerprint or any(re.search(r"[0-9a-f]{32}", c) for c in row)):
            # Skipping the line would let its puzzle be printed twice. Totals and notes have no id.
            raise RequestError(
                f"Line {header_line + reader.line_num} of {path} has {printable(id[:40])!r} where "
                "a puzzle's id belongs. Restore the id (8 to 32 hex digits), or delete the line."
            )


def _bare(cell: str) -> str:
    """Without the quotes, apostrophes and ="..." that keep a cell text."""
    return cell.strip().lstrip("=").strip("\"' \N{NO-BREAK SPACE}").lower()
