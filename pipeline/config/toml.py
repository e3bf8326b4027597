"""TOML files of settings, checked so that a mistake names its key and the likely right one."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from pipeline.errors import RequestError
from pipeline.text.decoding import read_text
from pipeline.validation import describe

MAX_CONFIG_BYTES = 1_000_000
MAX_KEY_DOTS = 16
_MOST_MISTAKES = 10
_NUMBER = re.compile(r" *-?[0-9]{1,20}(?:\.[0-9]+)? *")
# The parser's memory grows with the square of the number of parts in a key such as a.b.c.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{MAX_KEY_DOTS + 1}}}", re.MULTILINE)


class Config(BaseModel):
    """A table of settings that admits no unknown key."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)

    @field_validator("*", mode="wrap")
    @classmethod
    def _take_a_quoted_number(cls, value: Any, validate: Callable[[Any], Any]) -> Any:
        try:
            return validate(value)
        except ValidationError:
            if not (isinstance(value, str) and _NUMBER.fullmatch(value)):
                raise
            return validate(float(value) if "." in value else int(value))


Model = TypeVar("Model", bound=BaseModel)


def load_config(path: Path, model: type[Model]) -> Model:
    try:
        keys = _parse(read_text(path, MAX_CONFIG_BYTES), path)
        return model.model_validate(keys, context={"folder": path.parent})
    except ValidationError as error:
        mistakes = [*describe(error, model)[:_MOST_MISTAKES], *_misplaced(error, model)[:1]]
        raise RequestError("\n".join(f"{path}: {words}" for words in mistakes)) from None
    except RecursionError:
        raise RequestError(f"{path} nests its lists or tables too deeply; flatten them.") from None


def _misplaced(error: ValidationError, model: type[BaseModel]) -> list[str]:
    """A key that is added at the end of a file falls into its last table."""
    keys = (fault["loc"][-1] for fault in error.errors() if fault["type"] == "extra_forbidden")
    return [
        f"`{key}` holds for the whole file: move it above the first [table]."
        for key in keys
        if key in model.model_fields
    ]


def _parse(text: str, path: Path) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise RequestError(
            f"{path} has a key with more dots than the limit of {MAX_KEY_DOTS}. Correct it."
        )
    try:
        return tomllib.loads(text)
    except ValueError as error:
        way_out = "Write `key = value`, with text in straight quotes."
        if "\N{NO-BREAK SPACE}" in text:  # Text from a web page has these, and nobody sees them.
            way_out += " Replace each no-break space (U+00A0) outside quotes with a plain one."
        raise RequestError(f"{path} is not valid TOML: {error}. {way_out}") from None
