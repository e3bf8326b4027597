"""Text that runs over several lines."""

from collections.abc import Iterator
from typing import Self

from pipeline.pages.canvas.surface import LEFT, Box, Surface, Type

LEADING = 1.35


class Paragraph:
    """Text broken to a width. A line break in it is kept."""

    def __init__(self, text: str, type: Type, width: float, leading: float = LEADING) -> None:
        self.type, self._text, self._width = type, text, width
        self.line_height = type.size * leading
        self.lines = _lines(text, type, width)
        self.height = len(self.lines) * self.line_height

    def balanced(self) -> Self:
        """As many lines, of more even length, so that centred text ends on no lone word."""
        longest_word = max(map(self.type.width, self._text.split()), default=0)
        width = self._width * 0.95
        while len(self.lines) > 1 and width > longest_word:
            lines = _lines(self._text, self.type, width)
            if len(lines) > len(self.lines):
                break
            self.lines, width = lines, width * 0.95
        return self

    def draw(self, surface: Surface, box: Box, align: float = LEFT) -> Box:
        """Set it at the top of the box, and return what is left below."""
        for number, line in enumerate(self.lines):
            baseline = self.type.baseline(box.top + (number + 0.5) * self.line_height)
            surface.text(box.left + align * box.width, baseline, line, self.type, align)
        return box.trimmed(top=self.height)


def shortened(text: str, type: Type, width: float) -> str:
    """As much as fits on one line, with dots for the rest."""
    text = " ".join(text.splitlines())
    if type.width(text) <= width:
        return text
    return next(_wrapped(text, type, width - type.width("..."))) + "..."


def _lines(text: str, type: Type, width: float) -> list[str]:
    return [line for part in text.splitlines() for line in _wrapped(part, type, width)]


def _wrapped(text: str, type: Type, width: float) -> Iterator[str]:
    line = ""
    for word in filter(None, text.split(" ")):
        if line and type.width(f"{line} {word}") <= width:
            line += f" {word}"
            continue
        if line:
            yield line
        line = ""
        for character in word:  # A word wider than the page, such as an address, is cut.
            if line and type.width(line + character) > width:
                yield line
                line = ""
            line += character
    yield line
