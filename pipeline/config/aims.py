"""The keys that say what puzzles to generate, in a plan, a book's section or a calendar's day."""

from pydantic import StrictFloat, StrictInt

from pipeline.config.fields import File, Files, Name, Option, VariantName
from pipeline.config.toml import Config


class Aims(Config):
    """Each is the option of `pipeline generate`, and the keyword of `make_request`, of its name."""

    variant: VariantName | None = None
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
    patience: StrictFloat | None = None
