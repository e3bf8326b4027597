"""A web page is read as the text that it shows, with each row of a table as a line of CSV."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from pipeline.errors import RequestError
from pipeline.formats.finds import Item, ReadContext
from pipeline.formats.limits import LimitError
from pipeline.formats.plain.scanning import scan
from pipeline.text.decoding import MAX_LINE_CHARACTERS, Text
from pipeline.text.fields import sheet_line

is_html = re.compile(
    r"^[ \t]*<(?:!doctype html|html|body|table|pre|div|h[1-6]|p|br|b|code)\b[^<>]*>", re.I | re.M
).search
_BREAKS = re.compile(r"p|br|div|h[1-6]|li|pre|table|title|caption|tr")


def read_html(text: Text, context: ReadContext) -> Iterator[Item]:
    return scan(_shown(text), context)


def _shown(text: Text) -> Iterator[tuple[int, str]]:
    page = _Page()
    try:
        for chunk in text.chunks():
            page.feed(chunk)
            yield from page.lines
            page.lines.clear()
            if page.cdata_elem:  # A script or a style, which is not shown.
                page.rawdata = page.rawdata[-MAX_LINE_CHARACTERS:]
            if len(page.rawdata) + sum(map(len, page.cells)) > 2 * MAX_LINE_CHARACTERS:
                raise LimitError(
                    f"has a tag or a line longer than the limit of {MAX_LINE_CHARACTERS:,} "
                    f"characters at line {page.getpos()[0]}. Look for a missing quote or `>`."
                )
        page.close()
    except AssertionError:  # How the parser rejects a marked section that it does not know.
        line = page.getpos()[0]
        raise RequestError(f"{text.name} has broken markup at line {line}. Correct it.") from None
    page.handle_endtag("p")
    yield from page.lines


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self.cells = [""]
        """The text of the line so far, and after it that of each cell in a table's row."""
        self._line, self._is_after_break = 1, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self.cells.append(" ")
        elif tag == "input":
            self.handle_data(dict(attrs).get("value") or "")
        else:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if not _BREAKS.fullmatch(tag) or (self.cells[1:] and tag not in ("tr", "table")):
            return
        if self.cells[1:] or self.cells[0].strip():
            self.lines.append((self._line, sheet_line(self.cells[1:]) or self.cells[0]))
        self.cells, self._line, self._is_after_break = [""], self.getpos()[0], True
        if tag == "table":
            self.lines.append((self._line, ""))

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:
            return
        if self.cells[1:]:
            self.cells[-1] += data
            return
        if self._is_after_break and "\n" in data and not data.partition("\n")[0].strip():
            data, self._line = data.partition("\n")[2], self._line + 1
        *whole, self.cells[0] = (self.cells[0] + data).split("\n")
        self.lines += enumerate(whole, self._line)
        self._line += len(whole)
        self._is_after_break = self._is_after_break and not data.strip()
