"""The keys of a book's `[cover]` table."""

from typing import Literal

from pipeline.config.fields import Prose
from pipeline.config.toml import Config


class CoverFile(Config):
    blurb: Prose = ""
    stock: Literal["white", "cream"] = "white"
