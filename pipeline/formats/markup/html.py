"""A web page is read as the text that it shows, with each row of a table as a line of CSV."""

import re
from collections.abc import Iterator

from pipeline.formats.markup.tags import Tag, tags_in
from pipeline.formats.plain.remarks import Item
from pipeline.formats.plain.scanning import scan
from pipeline.sudoku.board import Board
from pipeline.text.decoding import MAX_LINE_CHARACTERS, Text
from pipeline.text.fields import sheet_line

is_html = re.compile(
    r"^\s*<(?:!doctype html|html|body|table|pre|div|h[1-6]|p|br|b|code)\b[^<>]*>", re.I | re.M
).search
_UNSEEN = ("script", "style")
_BREAKS = re.compile(r"/?(?:p|br|div|h[1-6]|li|pre|table|title|caption)")


def read_html(text: Text, board: Board | None) -> Iterator[Item]:
    return scan(_shown(tags_in(text)), board)


def _shown(tags: Iterator[Tag]) -> Iterator[tuple[int, str]]:
    line, pending = 1, ""
    for tag in tags:
        if tag.name == "table":
            yield from [(line, pending), (line, "")]
            yield from _rows(tags)
            line, pending = tag.line, ""
            yield line, ""
            continue
        if _BREAKS.fullmatch(tag.name) and pending.strip():
            yield line, pending
            pending = ""
        line = line if pending else tag.line
        shown = "" if tag.name in _UNSEEN else tag.text
        if tag.name.strip("/") in ("br", "p", "div", "li"):
            shown = shown.removeprefix("\n")
        *whole, pending = (pending + shown).split("\n")
        yield from enumerate(whole, line)
        line, pending = line + len(whole), pending[:MAX_LINE_CHARACTERS]
    yield line, pending


def _rows(tags: Iterator[Tag]) -> Iterator[tuple[int, str]]:
    """Up to the end of the table."""
    line, cells = 0, list[str]()
    for tag in tags:
        if tag.name in ("tr", "/tr", "/table"):
            if cells:
                yield line, sheet_line(cells)
            line, cells = tag.line, []
        if tag.name == "/table":
            return
        if tag.name in ("td", "th") and len(cells) < MAX_LINE_CHARACTERS:
            cells.append("")
        if cells and tag.name not in _UNSEEN and len(cells[-1]) < MAX_LINE_CHARACTERS:
            cells[-1] += tag.attributes.get("value", "") * (tag.name == "input") + tag.text
    if cells:
        yield line, sheet_line(cells)
