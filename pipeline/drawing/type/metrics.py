"""What a layout needs to know of type. No font file is read here, which would be slow."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

Outline = Sequence[tuple[str, tuple[tuple[float, float], ...]]]
"""The steps of a fontTools pen, such as `lineTo`, each with its points."""


class Metrics:
    """Lengths are in ems. These are a guess at a screen's own sans-serif; a `Font` has its own."""

    name = "sans-serif"
    weight = 400
    digit_height = 0.71

    def width(self, text: str) -> float:
        return 0.6 * len(text)


class Glyph(NamedTuple):
    """In its place on a line, in ems to the right of the line's start and above its baseline."""

    id: int
    x: float
    y: float


class Outlined(Metrics, ABC):
    """Type whose shapes are known."""

    units_per_em: int

    @abstractmethod
    def shaped(self, text: str) -> Sequence[Glyph]: ...

    @abstractmethod
    def outline(self, glyph: int) -> Outline:
        """In font units."""


@dataclass(frozen=True)
class Typeface:
    regular: Metrics
    bold: Metrics


_SCREEN = Metrics()
SCREEN_TYPEFACE = Typeface(_SCREEN, _SCREEN)
