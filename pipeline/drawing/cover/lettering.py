"""Pieces of text below each other, made smaller together until they fit."""

from collections.abc import Iterable
from typing import NamedTuple

from pipeline.drawing.canvas.geometry import POINTS, Box
from pipeline.drawing.canvas.inks import Ink
from pipeline.drawing.canvas.surface import CENTRE, LEFT, Surface, Type
from pipeline.drawing.type.prose import Paragraph
from pipeline.errors import RequestError, option

SMALLEST = 8
_INDENT = 1.2  # After a bullet, in ems.


class Piece(NamedTuple):
    """A piece of a cover's text, and how to set it."""

    text: str
    type: Type
    leading: float = 1.15
    above: float = 0
    """The space above the piece, in ems of its own type."""
    align: float = CENTRE
    most_lines: int = 1000
    bullet: Ink | None = None

    def set(self, width: float, scale: float) -> Paragraph:
        """The piece as a paragraph, shrunk to keep its words whole as far as they stay legible."""
        type = self.type._replace(size=max(self.type.size * scale, SMALLEST))
        while True:
            room = width - self.indent(type)
            paragraph = Paragraph(self.text, type, room, self.leading)
            is_whole = max(map(type.width, self.text.split())) <= room
            if type.size == SMALLEST or (is_whole and len(paragraph.lines) <= self.most_lines):
                return paragraph.balanced() if self.align == CENTRE else paragraph
            type = type._replace(size=max(type.size * 0.96, SMALLEST))

    def indent(self, type: Type) -> float:
        return 0 if self.bullet is None else type.size * _INDENT


class Lettering:
    """A stack of pieces, shrunk to fit. `what` names it in the error if it cannot fit."""

    def __init__(self, pieces: Iterable[Piece], width: float, most_height: float, what: str):
        self._pieces, scale = [piece for piece in pieces if piece.text], 1.0
        while True:
            self._set = [piece.set(width, scale) for piece in self._pieces]
            self._gaps = [
                p.above * s.type.size for p, s in zip(self._pieces, self._set, strict=True)
            ]
            if self._gaps:
                self._gaps[0] = 0
            self.height = sum(self._gaps) + sum(paragraph.height for paragraph in self._set)
            if self.height <= most_height:
                return
            if all(paragraph.type.size == SMALLEST for paragraph in self._set):
                raise RequestError(
                    f"{what} runs off the cover. Shorten it, or use a larger {option('paper')}."
                )
            scale *= 0.95

    def draw(self, surface: Surface, box: Box) -> Box:
        """Draws the pieces at the top of the box, and returns the room left below."""
        for piece, paragraph, gap in zip(self._pieces, self._set, self._gaps, strict=True):
            box, size = box.trimmed(top=gap), paragraph.type.size
            if piece.bullet is not None:
                middle = box.left + size * 0.3, box.top + paragraph.line_height / 2
                surface.circles([middle], size * 0.22, POINTS, fill=piece.bullet)
            indent = piece.indent(paragraph.type) if piece.align == LEFT else 0
            paragraph.draw(surface, box._replace(left=box.left + indent), piece.align)
            box = box.trimmed(top=paragraph.height)
        return box
