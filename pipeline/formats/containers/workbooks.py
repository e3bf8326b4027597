"""Workbooks: xlsx, xlsb, xls and ods. Each sheet is read as it would be if saved as CSV."""

from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile

from pipeline.errors import RequestError
from pipeline.formats.containers.unpacking import MAX_HELD_BYTES, naming_damage, too_large
from pipeline.formats.entry import Find, Part, Unreadable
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


def read_workbook(
    name: str, file: IO[bytes], board: Board | None, archive: ZipFile | None = None
) -> Iterator[Part]:
    """`archive` is the file as a zip, which all but xls are."""
    from python_calamine import CalamineError, CalamineWorkbook

    members = archive.infolist() if archive else []
    if max(sum(member.file_size for member in members), file.seek(0, 2)) > MAX_HELD_BYTES:
        raise too_large(name, MAX_HELD_BYTES)
    sheets = (member for member in members if member.filename.startswith("xl/worksheets/"))
    with naming_damage(name, RuntimeError, ValueError):
        has_errors = archive and any(b' t="e"' in archive.read(sheet) for sheet in sheets)
    file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        titles = workbook.sheet_names
        for title in titles:
            sheet = workbook.get_sheet_by_name(title)
            place = f"{name}[{printable(title)}]" if titles[1:] else name
            finds = joined(scan(enumerate(_lines(sheet), 1), board))
            yield Part(place, "a workbook", map(_doubting, finds) if has_errors else finds)
    except CalamineError as error:
        raise RequestError(
            f"{name} is no workbook that can be read: {str(error)[:200]}. Save it as CSV."
        ) from None


def _doubting(find: Find) -> Find:
    """The library gives an error value as an empty cell."""
    if isinstance(find, Unreadable) or isinstance(find.labels, str):
        return find
    return find.noting("The workbook has error values such as #REF!, which are read as blanks.")


def _lines(sheet: Any) -> Iterator[str]:
    """A sheet ends at its last value, so a lone grid may lack an empty last row or column."""
    if sheet.end is None:
        return
    height, width = (last + 1 for last in sheet.end)
    if max(height, width) <= MAX_SIZE and abs(height - width) <= 2:
        height = width = max(height, width)
    for row in sheet.iter_rows():  # They start at the top row, but at the first column in use.
        before, after = sheet.end[1] + 1 - len(row), width - sheet.end[1] - 1
        yield sheet_line([*[""] * before, *map(_text, row), *[""] * after])
    yield from [sheet_line([""] * width)] * (height - sheet.end[0] - 1)


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    if abs(value) >= _EXACT:
        return f"{value:.5E}"
    return str(int(value)) if value.is_integer() else str(value)
