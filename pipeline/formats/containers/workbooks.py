"""Workbooks: xlsx, xlsb, xls and ods. Each sheet is read as it would be if saved as CSV."""

from collections.abc import Iterator
from typing import IO, Any

from pipeline.errors import RequestError
from pipeline.formats.containers.unpacking import MAX_HELD_BYTES, too_large
from pipeline.formats.entry import Part
from pipeline.formats.plain.passages import joined
from pipeline.formats.plain.scanning import scan
from pipeline.sudoku.board import MAX_SIZE, Board
from pipeline.text.fields import sheet_line
from pipeline.text.terminal import printable

_EXACT = 10**15  # A spreadsheet keeps fifteen digits of a number.


def is_workbook(name: str, members: list[str]) -> bool:
    """By what its zip holds. Raises RequestError for an office document of another kind."""
    if any(member.startswith(("word/document", "ppt/presentation")) for member in members):
        raise RequestError(f"{name} is a formatted document. Save it as plain text or CSV.")
    is_open_document = {"mimetype", "content.xml"} <= set(members)
    return is_open_document or any(member.startswith("xl/workbook") for member in members)


def read_workbook(name: str, file: IO[bytes], board: Board | None, size: int = 0) -> Iterator[Part]:
    """`size` is what it unpacks to."""
    from python_calamine import CalamineError, CalamineWorkbook

    if max(size, file.seek(0, 2)) > MAX_HELD_BYTES:
        raise too_large(name, MAX_HELD_BYTES)
    file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        titles = workbook.sheet_names
        for title in titles:
            sheet = workbook.get_sheet_by_name(title)
            place = f"{name}[{printable(title)}]" if titles[1:] else name
            yield Part(place, "a workbook", joined(scan(enumerate(_lines(sheet), 1), board)))
    except CalamineError as error:
        raise RequestError(
            f"{name} is no workbook that can be read: {str(error)[:200]}. Save it as CSV."
        ) from None


def _lines(sheet: Any) -> Iterator[str]:
    """A sheet ends at its last value, so a lone grid may lack an empty last row or column."""
    if sheet.end is None:
        return
    height, width = (last + 1 for last in sheet.end)
    if max(height, width) <= MAX_SIZE and abs(height - width) <= 2:
        height = width = max(height, width)
    count = 0
    for count, row in enumerate(sheet.iter_rows(), 1):  # noqa: B007
        margin = [""] * (sheet.end[1] + 1 - len(row))
        yield sheet_line([*margin, *map(_text, row), *[""] * (width - sheet.end[1] - 1)])
    yield from [sheet_line([""] * width)] * (height - count)


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    if abs(value) >= _EXACT:
        return f"{value:.5E}"
    return str(int(value)) if value.is_integer() else str(value)
