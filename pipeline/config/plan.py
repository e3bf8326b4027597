"""The keys of a plan: a TOML file that asks for several banks at once."""

from typing import Annotated

from pydantic import Field, StrictInt

from pipeline.config.toml import Config

MAX_BANKS = 500


class _Options(Config):
    """The options of `pipeline generate`."""

    variant: str | None = None
    count: StrictInt | None = None
    difficulty: str | list[str] | None = None
    rating: str | float | None = None
    require: str | list[str] | None = None
    hardest: str | None = None
    effort: str | float | None = None
    like: str | list[str] | None = None
    clues: str | StrictInt | None = None
    minimal: bool | None = None
    pattern: str | None = None
    cage_size: str | StrictInt | None = None
    symmetry: str | None = None
    seed: StrictInt | None = None
    distinct: str | None = None
    exclude: str | list[str] | None = None
    pages: str | StrictInt | None = None
    paper: str | None = None


class _Bank(_Options):
    out: str | None = None


class PlanFile(_Options):
    """Options at the top are the defaults of every bank."""

    folder: str = "banks"
    bank: Annotated[list[_Bank], Field(min_length=1, max_length=MAX_BANKS)]
