"""The keys that choose puzzles, for a book's section or a calendar's day."""

from typing import Annotated

from pydantic import Field, StrictInt

from pipeline.config.fields import UNQUOTED, Files, Names, Option
from pipeline.config.toml import Config


class Choosing(Config):
    banks: Annotated[Files, Field(min_length=1)]
    difficulty: Option | None = None
    rating: Option | None = None
    effort: Option | None = None
    count: Annotated[StrictInt, Field(ge=1), UNQUOTED] | None = None
    ids: Names = ()
