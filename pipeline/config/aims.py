"""The keys that say what puzzles to generate, in a plan, a book's section or a calendar's day."""

from typing import Annotated

from pydantic import AfterValidator, StrictInt, ValidationInfo

from pipeline.config.fields import File, Files, Name, Option, _found
from pipeline.config.toml import Config


def _found_if_a_file(variant: str, info: ValidationInfo) -> str:
    return _found(variant, info) if variant.lower().endswith(".toml") else variant


class Aims(Config):
    """Each is the option of `pipeline generate`, and the keyword of `make_request`, of its name."""

    variant: Annotated[Name, AfterValidator(_found_if_a_file)] | None = None
    difficulty: Option | None = None
    rating: Option | None = None
    require: Option | None = None
    hardest: Name | None = None
    effort: Option | None = None
    like: Files | None = None
    clues: Option | None = None
    minimal: bool | None = None
    pattern: File | None = None
    cage_size: Option | None = None
    symmetry: Name | None = None
    seed: StrictInt | None = None
