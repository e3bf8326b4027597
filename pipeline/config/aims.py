"""The options of `generate` as the keys of a plan, a book's section or a calendar's day."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import StrictFloat, StrictInt, create_model

from pipeline.config import fields
from pipeline.config.options import AIMS, Kind, Option
from pipeline.config.toml import Config

_TYPES: dict[Kind, Any] = {
    Kind.FLAG: bool,
    Kind.INTEGER: StrictInt,
    Kind.NUMBER: StrictFloat,
    Kind.WORD: fields.Name,
    Kind.WORDS: fields.OptionText,
    Kind.RANGE: fields.OptionText,
    Kind.WORD_OR_INTEGER: str | StrictInt,
    Kind.VARIANT: fields.VariantName,
    Kind.FILE: fields.File,
    Kind.FILES: fields.Files,
    Kind.PLACE: str,
    Kind.PLACES: str | list[str],
}


def table_of(name: str, options: Mapping[str, Option]) -> type[Config]:
    """A TOML table with a key for each option, none of which is required."""
    keys: dict[str, Any] = {key: (_TYPES[each.kind] | None, None) for key, each in options.items()}
    return create_model(name, __base__=Config, **keys)


if TYPE_CHECKING:

    class AimKeys(Config):
        """For type checkers, the keys that code reads by name."""

        variant: str | None = None
        difficulty: str | None = None
        rating: str | None = None
        effort: str | None = None
        require: str | None = None
        hardest: str | None = None
        like: tuple[str, ...] | None = None

else:
    AimKeys = table_of("AimKeys", AIMS)
