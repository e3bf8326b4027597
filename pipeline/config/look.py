"""The keys that say how grids and words look, in a book or a calendar."""

from typing import Annotated

from pydantic import Field

from pipeline.config.fields import FontName, Length, Name, Prose, SymbolSet, between
from pipeline.config.toml import Config


class Look(Config):
    font: FontName | None = None
    language: Name = "en"
    phrases: dict[Prose, Prose] = Field(default_factory=dict)
    symbols: SymbolSet | None = None
    bold_clues: bool | None = None
    """Whether clues are bold. If it is not set, they are in large print."""
    thin_lines: Annotated[Length, between("0.1pt", "3pt")] | None = None
    thick_lines: Annotated[Length, between("0.5pt", "8pt")] | None = None
    tint: bool = False
    tint_boxes: bool = False
    tint_clues: bool = False
