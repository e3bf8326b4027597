"""Every word on a page, in the book's language."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    language: str = "en"

    def say(self, phrase: str, /, **blanks: object) -> str:
        """A whole English phrase, with its `{blanks}` filled."""
        return phrase.format(**blanks)

    def count(self, one: str, many: str, count: int, /, **blanks: object) -> str:
        """A phrase that depends on a number, which fills `{count}`."""
        return self.say(one if count == 1 else many, count=count, **blanks)

    def band(self, band: str) -> str:
        return band.capitalize()


ENGLISH = Words()


def words_for(language: str, phrases: Mapping[str, str]) -> Words:
    return Words(language)
