"""The front: a title that reads in a shop's thumbnail, puzzles, their number and their levels."""

import re
from itertools import islice
from math import cos, sin, tau

from pipeline.pages.canvas.surface import Box, Frame, Point, Surface, Type
from pipeline.pages.cover.cards import legible_cards, span
from pipeline.pages.cover.contents import Cover
from pipeline.pages.cover.lettering import Lettering, Piece
from pipeline.pages.cover.spread import inset
from pipeline.pages.printers import BLEED

# Bottom first: each card's tilt, and its middle as a share of the room that the cards leave.
_FANS = {
    1: ((-5, 0.5, 0.5),),
    2: ((7, 1, 0), (-6, 0, 1)),
    3: ((-9, 0, 0), (8, 1, 0.1), (-3, 0.42, 1)),
}
_SCALLOPS = 20
_SUDOKU = re.compile(r"(?<!\S)(sudokus?[:!,]?)(?!\S)", re.IGNORECASE)


def draw_front(surface: Surface, cover: Cover) -> None:
    spread, unit = cover.spread, cover.spread.unit
    safe = spread.safe(spread.front)
    title = Lettering(_title(cover), safe.width, safe.height * 0.38, "The title")
    if cover.artwork:  # Words on a picture need a ground of their own.
        ground = spread.front_with_bleed._replace(height=BLEED + safe.top + title.height + unit)
        surface.shade([ground], cover.palette.background)
    room = title.draw(surface, safe)
    room = room.trimmed(top=unit * 1.2, bottom=safe.bottom - _draw_foot(surface, cover) + unit * 1.3)
    radius = unit * 3.7
    if cover.sample and not cover.artwork:
        _draw_cards(surface, cover, room)
    _draw_badge(surface, cover, (safe.right - radius * 0.8, room.bottom - radius * 0.9), radius)


def _title(cover: Cover) -> list[Piece]:
    """The word that a buyer looks for is the largest."""
    unit, palette, style = cover.spread.unit, cover.palette, cover.style

    def heavy(size: float, is_lit: bool = False) -> Type:
        return style.bold(unit * size)._replace(grey=palette.highlight if is_lit else palette.text)

    before, *rest = map(str.strip, _SUDOKU.split(cover.book.title, maxsplit=1))
    pieces = [Piece(before, heavy(5.4, is_lit=True), 1.05, most_lines=3)]
    if rest:
        pieces = [
            Piece(before, heavy(3.1), 1.05, most_lines=2),
            Piece(rest[0], heavy(7.4, is_lit=True), 0.98),
            Piece(rest[1], heavy(3.1), 1.05, most_lines=2),
        ]
    subtitle = style.regular(unit * 1.35)._replace(grey=palette.text)
    return [*pieces, Piece(cover.credits.subtitle, subtitle, 1.25, above=0.5, most_lines=3)]


def _draw_foot(surface: Surface, cover: Cover) -> float:
    """A band with the levels, above the author. Returns its top."""
    spread, unit, palette, style = cover.spread, cover.spread.unit, cover.palette, cover.style
    safe, sheet = spread.safe(spread.front), spread.front_with_bleed
    name = cover.credits.author or cover.credits.publisher
    labels = [style.words.say("Large print")] * cover.book.style.large_print + cover.levels
    pieces = [
        Piece(" \N{MIDDLE DOT} ".join(labels), style.bold(unit * 1.55), most_lines=1),
        Piece(name, style.regular(unit * 1.25), above=0.45, most_lines=2),
    ]
    pieces = [piece._replace(type=piece.type._replace(grey=palette.on_accent)) for piece in pieces]
    words = Lettering(pieces, safe.width, safe.height * 0.2, "The author's name")
    top = safe.bottom - words.height - unit * 1.1
    surface.shade([sheet.trimmed(top=top - sheet.top)], palette.accent)
    words.draw(surface, safe._replace(top=safe.bottom - words.height))
    return top


def _draw_cards(surface: Surface, cover: Cover, room: Box) -> None:
    """A fan of them for a book of several variants, unless they would then be too small."""
    room = inset(room, -cover.spread.unit * 0.3)
    for count in range(min(len(cover.kinds), max(_FANS)), 0, -1):
        fan = _FANS[count]
        reach = span(max(abs(degrees) for degrees, _, _ in fan))
        side = min(room.width * (1, 0.72, 0.64)[count - 1], room.height * (1, 0.8, 0.76)[count - 1])
        cards = list(islice(legible_cards(cover, side / reach), count))
        if len(cards) == count:
            for card, (degrees, across, down) in zip(reversed(cards), fan, strict=True):
                x = room.left + side / 2 + across * (room.width - side)
                y = room.top + side / 2 + down * (room.height - side)
                card.draw(surface, (x, y), degrees, lit=True)
            return


def _draw_badge(surface: Surface, cover: Cover, middle: Point, radius: float) -> None:
    palette, style, count = cover.palette, cover.style, cover.puzzle_count
    turns = (tau * n / (_SCALLOPS * 8) for n in range(_SCALLOPS * 8))
    rim = [(r * cos(t), r * sin(t)) for t in turns for r in [0.96 + 0.04 * cos(t * _SCALLOPS)]]
    pieces = [
        Piece(str(count), style.bold(radius * 0.72)._replace(grey=palette.on_accent), 0.95),
        Piece(
            style.words.count("puzzle", "puzzles", count),
            style.bold(radius * 0.3)._replace(grey=palette.on_accent),
            most_lines=2,
        ),
    ]
    words = Lettering(pieces, radius * 1.4, radius * 1.4, "The word for puzzles")
    with surface.rotated(*middle, 8):
        surface.polygons([rim], palette.shadow, Frame(radius / 20, radius / 20, radius))
        surface.polygons([rim], palette.accent, Frame(0, 0, radius))
        words.draw(surface, Box(-radius * 0.7, -words.height / 2, radius * 1.4, words.height))
