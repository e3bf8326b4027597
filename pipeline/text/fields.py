"""Lines of fields, as spreadsheets save them and take them."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = frozenset("=+-@")


def separators_in(line: str, also: str = "") -> list[str]:
    """The separators that a line might be parted by, the likeliest first.

    That is the commonest. In a tie it is the one that least often stands inside a field.
    """
    return sorted(filter(line.count, f"\t;,{also}"), key=line.count, reverse=True)


def split_fields(text: str, separator: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return text.split(separator)


def csv_line(fields: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_spreadsheet_text, fields))
    return line.getvalue().removesuffix("\r\n")


def sheet_line(cells: Iterable[str]) -> str:
    """A row of a workbook or of a page's table as one line of CSV, for reading it as such."""
    fields = (" ".join(cell.split()) for cell in cells)
    return ",".join(
        '"{}"'.format(f.replace('"', '""')) if "," in f or '"' in f else f for f in fields
    )


def as_spreadsheet_text(field: object) -> object:
    """The text with an apostrophe before it, if a spreadsheet would run it as a formula."""
    if isinstance(field, str) and (
        field.lstrip()[:1] in _FORMULA_STARTS or field[:1] in ("\t", "\r")
    ):
        return f"'{field}"
    return field
