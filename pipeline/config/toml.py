"""TOML files of settings, checked so that a mistake names its key and the likely right one."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from pipeline.errors import RequestError
from pipeline.text.decoding import read_text
from pipeline.validation import describe

MAX_CONFIG_BYTES = 1_000_000
_MOST_MISTAKES = 10


class Config(BaseModel):
    """A table of settings that admits no unknown key."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)


Model = TypeVar("Model", bound=BaseModel)


def load_config(path: Path, model: type[Model]) -> Model:
    try:
        keys = _parse(read_text(path, MAX_CONFIG_BYTES))
        return model.model_validate(keys, context={"folder": path.parent})
    except ValidationError as error:
        mistakes = [*describe(error, model)[:_MOST_MISTAKES], *_misplaced(error, model)[:1]]
        raise RequestError("\n".join(f"{path}: {words}" for words in mistakes)) from None
    except RequestError:
        raise
    except ValueError as error:
        raise RequestError(
            f"{path} is not valid TOML: {error}. Write `key = value`, with text in straight quotes."
        ) from None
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


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Text that was copied from a web page has these, and nobody can see them.
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
