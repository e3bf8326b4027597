"""The keys of a plan: a TOML file that asks for several banks at once."""

from typing import Annotated

from pydantic import Field, StrictInt

from pipeline.config.aims import Aims

MAX_BANKS = 500


class _Options(Aims):
    """The options of `pipeline generate`."""

    count: StrictInt | None = None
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
