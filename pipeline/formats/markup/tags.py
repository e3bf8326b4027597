"""The tags of XML or HTML, as a stream. The parser is lenient, and knows only HTML's entities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

from pipeline.errors import RequestError
from pipeline.formats.entry import Unreadable
from pipeline.text.decoding import MAX_LINE_CHARACTERS, Text

_ENTITY = re.compile(r"<!\s*ENTITY", re.IGNORECASE)


@dataclass(slots=True)
class Tag:
    line: int
    name: str
    """In lower case and without a namespace; with a slash first if it closes."""
    attributes: dict[str, str]
    text: str = ""
    """What follows it, up to the next tag. A long text goes on after tags without a name."""
    is_broken: bool = False
    """Whether it lacks its end, and so has run into the next tag."""

    def fault(self) -> Unreadable:
        return Unreadable(self.line, "A tag is cut short here. Look for a missing quote or `>`.")


def tags_in(text: Text) -> Iterator[Tag]:
    parser, tail = _Parser(), ""
    for chunk in text.chunks():
        if _ENTITY.search(tail + chunk):
            raise RequestError(
                f"{text.name} defines XML entities, which are never expanded. Remove its DOCTYPE."
            )
        tail = chunk[-16:]
        try:
            parser.feed(chunk)
        except AssertionError:  # How the parser rejects a marked section that it does not know.
            yield from parser.tags
            raise RequestError(
                f"The markup of {text.name} is broken at line {parser.getpos()[0]}. Correct it."
            ) from None
        yield from parser.tags[:-1]
        del parser.tags[:-1]
        if len(parser.rawdata) > MAX_LINE_CHARACTERS and not parser.cdata_elem:
            raise RequestError(
                f"Line {parser.getpos()[0]} of {text.name} has a tag longer than the limit of "
                f"{MAX_LINE_CHARACTERS:,} characters. Look for a missing quote or `>`."
            )
        if parser.cdata_elem:  # A page's script, which is not read.
            parser.rawdata = parser.rawdata[-MAX_LINE_CHARACTERS:]
    if parser.rawdata.startswith("<"):
        parser.tags.append(Tag(parser.getpos()[0], "", {}, is_broken=True))
    else:
        parser.handle_data(parser.rawdata)
    yield from parser.tags


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tags = [Tag(1, "", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        is_broken = "<" in (self.get_starttag_text() or "")[1:]
        self.tags.append(Tag(self.getpos()[0], tag.rpartition(":")[2], attributes, "", is_broken))

    def handle_endtag(self, tag: str) -> None:
        self.tags.append(Tag(self.getpos()[0], "/" + tag.rpartition(":")[2], {}))

    def handle_data(self, data: str) -> None:
        if len(self.tags[-1].text) > MAX_LINE_CHARACTERS:
            self.tags[-1].text, _, begun = self.tags[-1].text.rpartition("\n")
            self.tags[-1].text += "\n"
            self.tags.append(Tag(self.getpos()[0], "", {}, begun[:MAX_LINE_CHARACTERS]))
        self.tags[-1].text += data

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data.removeprefix("CDATA["))
