"""What a layout needs to know of type. No font file is read here, which would be slow."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

Outline = Sequence[tuple[str, tuple[tuple[float, float], ...]]]
"""The steps of a fontTools pen, such as `lineTo`, each with its points."""


class Metrics:
    """A font's measures, in ems. This base class guesses at a screen's own sans-serif."""

    name = "sans-serif"
    weight = 400
    digit_height = 0.71

    def width(self, text: str) -> float:
        return 0.6 * len(text)


class Glyph(NamedTuple):
    """A glyph in its place, in ems to the right of its line's start and above the baseline."""

    id: int
    x: float
    y: float


class Outlined(Metrics, ABC):
    """A font whose glyphs' shapes are known."""

    units_per_em: int

    @abstractmethod
    def shaped(self, text: str) -> Sequence[Glyph]:
        """The glyphs of a line of text, each in its place."""

    @abstractmethod
    def outline(self, glyph: int) -> Outline:
        """A glyph's outline, in font units."""


@dataclass(frozen=True)
class Typeface:
    regular: Metrics
    bold: Metrics


_SCREEN = Metrics()
SCREEN_TYPEFACE = Typeface(_SCREEN, _SCREEN)
