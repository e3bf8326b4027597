"""The keys of a plan: a TOML file that asks for several banks at once."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from pipeline.config.aims import table_of
from pipeline.config.options import OPTIONS
from pipeline.config.toml import Config

MAX_BANKS = 500

if TYPE_CHECKING:
    _Bank = Config
    _Defaults = Config
else:
    _Bank = table_of("Bank", OPTIONS)
    _Defaults = table_of("Defaults", {key: each for key, each in OPTIONS.items() if key != "out"})


class PlanFile(_Defaults):
    """The options at the top of the file are the defaults of every bank."""

    folder: str = "banks"
    bank: Annotated[list[_Bank], Field(min_length=1, max_length=MAX_BANKS)]
