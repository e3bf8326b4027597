"""The keys of a book's TOML file. The options of `pipeline print` fill the same ones."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, ValidationError

from pipeline.config.toml import Config, load_config
from pipeline.errors import RequestError, option

MAX_SECTIONS = 200
MAX_TITLE = 200
MOST_SOLUTIONS_PER_PAGE = 12
FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _plain(text: str) -> str:
    if control := _CONTROL.search(text):
        raise ValueError(f"U+{ord(control[0]):04X} is a control character; remove it")
    return text


def _printable(text: str) -> str:
    """Accents joined to their letters, since fonts place the joined forms properly."""
    text = text.replace("\t", " ").replace("\N{SOFT HYPHEN}", "")
    lines = unicodedata.normalize("NFC", _plain(text)).strip().split("\n")
    return "\n".join(map(str.strip, lines))


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _unquoted(value: Any) -> Any:
    return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError("a title cannot be empty")
    return text


def _as_option(value: Any) -> Any:
    """A list or a number, as the command line would spell it."""
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value) if type(value) in (int, float) else value


_UNQUOTED = BeforeValidator(_unquoted)
Title = Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(_printable)]
Prose = Annotated[str, Field(max_length=10_000), AfterValidator(_printable)]
Name = Annotated[str, AfterValidator(_plain)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_several)]
Option = Annotated[str, BeforeValidator(_as_option)]


class Layout(Config):
    """What a book sets for all its sections, and a section may set for itself."""

    per_page: Annotated[Literal[1, 2, 4, 6], _UNQUOTED] | None = None
    solutions_per_page: (
        Annotated[StrictInt, Field(ge=0, le=MOST_SOLUTIONS_PER_PAGE), _UNQUOTED] | None
    ) = None
    symbols: str | None = None


class SectionFile(Layout):
    title: Annotated[Title, AfterValidator(_not_empty)]
    text: Prose = ""
    banks: Annotated[Names, Field(min_length=1)]
    difficulty: Option | None = None
    rating: Option | None = None
    effort: Option | None = None
    count: Annotated[StrictInt, Field(ge=1), _UNQUOTED] | None = None
    ids: Names = ()


class BookFile(Layout):
    title: Annotated[Title, AfterValidator(_not_empty)]
    subtitle: Title = ""
    author: Title = ""
    publisher: Title = ""
    copyright: Prose = ""
    paper: str | None = None
    font: Name | None = None
    large_print: bool = False
    tint: bool = False
    kdp: bool = False
    show_ids: bool = False
    exclude: Names = ()
    sections: Annotated[list[SectionFile], Field(min_length=1, max_length=MAX_SECTIONS)]


def loose_puzzles(banks: Sequence[str], choice: dict[str, Any]) -> BookFile:
    """The plan for banks named on the command line, with the options that choose from them."""
    section = SectionFile(title="Puzzles", banks=tuple(banks), **choice)
    return BookFile(title="Sudoku", show_ids=True, sections=[section])


def with_options(book: BookFile, options: dict[str, Any]) -> BookFile:
    """The book with the command line's settings in place of its own, in every section too."""
    keys = book.model_dump() | options
    keys["exclude"] = book.exclude + options.get("exclude", ())
    for section in keys["sections"]:
        section |= {key: None for key in Layout.model_fields if key in options}
    try:
        return BookFile.model_validate(keys)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise RequestError(f"{option(str(fault['loc'][0]))}: {cause}.") from None


def read_book(path: Path) -> BookFile:
    """The book, with each path in it taken from beside the file if it is there."""

    def found(name: str) -> str:
        if "://" in name:  # A bank in a store.
            return name
        beside = path.parent / name
        return str(beside) if os.path.exists(beside) else name  # noqa: PTH110 (never raises)

    book = load_config(path, BookFile)
    is_file = book.font and book.font.lower().endswith(FONT_SUFFIXES)
    return book.model_copy(
        update={
            "font": found(book.font) if book.font and is_file else book.font,
            "exclude": tuple(map(found, book.exclude)),
            "sections": [
                section.model_copy(update={"banks": tuple(map(found, section.banks))})
                for section in book.sections
            ],
        }
    )
