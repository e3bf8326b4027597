"""The gettext catalogues. They are read as they are written, so nothing compiled can go stale."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po

from pipeline.pages.words.words import ENGLISH, Words

TEMPLATE = Path(__file__).with_name("catalogues") / "phrases.pot"


def path_of(language: str) -> Path:
    return TEMPLATE if language == ENGLISH.language else TEMPLATE.with_name(f"{language}.po")


def read_catalogue(language: str) -> Catalog:
    with path_of(language).open("rb") as file:
        return read_po(file)


@cache
def read_words(language: str) -> Words:
    pairs = _pairs(read_catalogue(language))
    return Words(language, {english: printed or english for english, printed in pairs})


def _pairs(catalogue: Catalog) -> Iterator[tuple[str, str]]:
    for message in catalogue:
        if not isinstance(message.id, str):
            yield from zip(message.id, message.string or (), strict=True)
        elif message.id:
            yield message.id, str(message.string)
