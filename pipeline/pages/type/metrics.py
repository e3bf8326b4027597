"""What a layout needs to know of type. No font file is read here, which would be slow."""

from dataclasses import dataclass


class Metrics:
    """Lengths are in ems. These are a guess at a screen's own sans-serif; a `Font` has its own."""

    name = "sans-serif"
    weight = 400
    digit_height = 0.71

    def width(self, text: str) -> float:
        return 0.6 * len(text)


@dataclass(frozen=True)
class Typeface:
    regular: Metrics
    bold: Metrics


_SCREEN = Metrics()
SCREEN_TYPEFACE = Typeface(_SCREEN, _SCREEN)
