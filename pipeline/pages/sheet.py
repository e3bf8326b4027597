"""A page of puzzles or of solutions: running head, captioned grids, rules and page number."""

from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from pipeline.pages.canvas.surface import CENTRE, RIGHT, Box, Surface
from pipeline.pages.grid.drawing import Extent, GridDrawing, extent_of
from pipeline.pages.grid.markings import markings_of
from pipeline.pages.grid.rules import has_extra_rules, rules_of
from pipeline.pages.solved import SolvedPuzzle
from pipeline.pages.style import DARK_GREY, Style
from pipeline.pages.titles import short_title_of
from pipeline.pages.type.prose import Paragraph, shortened
from pipeline.sudoku.variant import Variant

SHORT_ID = 8
_LARGEST_CELL = 64
_SMALLEST_MARKED_SOLUTION = 20  # The side of a cell.


class Numbered(NamedTuple):
    """A puzzle in its place in a document."""

    number: int
    solved: SolvedPuzzle
    other_page: int | None = None
    """The page of its solution or, for a solution, of its puzzle."""


@dataclass(frozen=True, eq=False)
class RunningHead:
    left: str
    right: str
    width: float
    style: Style

    def draw(self, surface: Surface) -> None:
        size = self.style.text_size * 0.9
        type = self.style.quiet(size)
        room = self.width - 2 * size
        right = shortened(self.right, type, max(room / 2, room - type.width(self.left)))
        surface.text(0, size, shortened(self.left, type, room - type.width(right)), type)
        surface.text(self.width, size, right, type, RIGHT)
        pen = self.style.pen(0.5, DARK_GREY)
        surface.lines([pen.width, size * 1.6, self.width - pen.width, size * 1.6], pen)


def body_of(area: Box, style: Style) -> Box:
    """What the running head and the page number leave of the type area."""
    return area.trimmed(top=style.text_size * 2.6, bottom=style.text_size * 2)


def draw_page_number(surface: Surface, area: Box, style: Style, page: int, align: float) -> None:
    type = style.regular(style.text_size * 0.9)
    surface.text(area.left + align * area.width, area.bottom - 1, str(page), type, align)


class Sheet:
    """The arrangement of so many grids in a page's body that makes them largest.

    A `turned` one is read with the page on its side.
    """

    def __init__(
        self,
        variant: Variant,
        symbols: tuple[str, ...],
        per_page: int,
        body: Box,
        style: Style,
        *,
        solutions: bool,
        turned: bool = False,
    ) -> None:
        self.per_page, self.solutions = per_page, solutions
        self.body, self.style, self._turned = body, style, turned
        self._room = body = Box(0, 0, body.height, body.width) if turned else body
        text, board = style.text_size, variant.board
        is_usual = markings_of(variant).walled and not has_extra_rules(variant) and board.size <= 9
        is_known = solutions or (style.bound and is_usual)
        rules = "" if is_known else rules_of(variant, symbols, style.tint)
        self._rules = Paragraph(rules, style.quiet(text * 0.85), body.width).balanced()
        height = body.height - (self._rules.height + text * 0.8 if rules else 0)
        scale = 0.85 if solutions else 1.3 if per_page == 1 else 1.0
        self._number = style.bold(text * 1.3 * scale)
        self._band = style.regular(text * scale)
        self._note = style.quiet(text * 0.8)
        self._caption_height = self._number.size * 1.35
        gap = text * (1.2 if solutions else 1.8)

        def width_with(columns: int, extent: Extent) -> float:
            rows = ceil(per_page / columns)
            tall = (height - (rows - 1) * gap * 0.7) / rows - self._caption_height
            wide = (body.width - (columns - 1) * gap) / columns
            # The border does not shrink with the number of rows, so a wide board needs some slack.
            return min(wide, (tall - 3 * (extent.aspect > 1)) * extent.aspect)

        # A solution is for checking digits: it has marks only if they crowd nothing.
        for with_marks in (True, False):
            extent = extent_of(variant, with_marks)
            columns = max(range(1, per_page + 1), key=partial(width_with, extent=extent))
            width = max(
                min(width_with(columns, extent), _LARGEST_CELL * extent.width), extent.width
            )
            self.grid = GridDrawing(variant, symbols, width, style, with_marks=with_marks)
            fault = self.grid.fault(style.smallest_digit(solutions=False))
            if not (solutions and (fault or self.grid.cell < _SMALLEST_MARKED_SOLUTION)):
                break
        tall = self.grid.height + self._caption_height
        tops = _spread(ceil(per_page / columns), tall, height, gap * 0.7)
        lefts = _spread(columns, width, body.width, gap)
        self._corners = [(left, top + self._caption_height) for top in tops for left in lefts]
        # A wording that fits beside a long caption, so that neighbours read alike.
        room = width - self._number.width("888") - self._band.width("Medium") - text * 1.2
        notes = self._notes("8" * SHORT_ID, 888)
        self._wording = sum(self._note.width(note) > room for note in notes[:-1])
        # A page of anti-knights looks like any other, so captions name the rules if there is room.
        name = short_title_of(variant)
        name = name and f" \N{MIDDLE DOT} {name}"
        fits = self._band.width(name) + self._note.width(notes[self._wording]) <= room
        self._name = name if fits else ""

    @property
    def rule_lines(self) -> int:
        return len(self._rules.lines)

    def draw_numbered(self, surface: Surface, body: Box, place: int, numbered: Numbered) -> None:
        """Fill one of the page's places. The first brings the rules with it."""
        if self._turned:
            with surface.turned(body):
                self._fill(surface, self._room, place, numbered)
        else:
            self._fill(surface, body, place, numbered)

    def _fill(self, surface: Surface, body: Box, place: int, numbered: Numbered) -> None:
        if place == 0 and self._rules.lines:
            surface.stamp(self, body.left, body.top)
        left, top = self._corners[place]
        self._draw_caption(surface, numbered, body.left + left, body.top + top)
        solution = numbered.solved.solution if self.solutions else None
        self.grid.draw_puzzle(
            surface, numbered.solved.puzzle, body.left + left, body.top + top, solution
        )

    def draw(self, surface: Surface) -> None:
        """The rules, at the foot of the body."""
        top = self._room.height - self._rules.height
        self._rules.draw(surface, Box(0, top, self._room.width, 0), CENTRE)

    def _draw_caption(self, surface: Surface, numbered: Numbered, left: float, top: float) -> None:
        side, space = self.grid.width, self._band.size * 0.6
        baseline = top - self._number.size * 0.42
        number, band = str(numbered.number), numbered.solved.band.capitalize() + self._name
        surface.text(left, baseline, number, self._number)
        indent = self._number.width(number) + space
        room = side - indent - self._band.width(band) - space
        notes = self._notes(numbered.solved.id[:SHORT_ID], numbered.other_page)
        for note in notes[self._wording :] or notes:
            if (width := self._note.width(note)) <= room:
                surface.text(left + indent, baseline, band, self._band)
                break
        if note:
            surface.text(left + side - width, baseline, note, self._note)
        if numbered.other_page:
            size = self._note.size
            surface.link(
                Box(left + side - width, baseline - size, width, size * 1.3), numbered.other_page
            )

    def _notes(self, short_id: str, page: int | None) -> list[str]:
        """Wordings for the right of a caption, longest first. The last may oust the band."""
        short_id = short_id if self.style.show_ids else ""
        if not page:
            return [short_id]
        noun = "Puzzle" if self.solutions else "Solution"
        pointers = [f"{noun} on page {page}", f"{noun} p. {page}", f"p. {page}"]
        with_id = [f"{short_id} \N{MIDDLE DOT} {pointer}" for pointer in pointers if short_id]
        return with_id + pointers


def _spread(count: int, length: float, room: float, least_gap: float) -> list[float]:
    """Where things of one length start when they share the room, centred."""
    gap = max(least_gap, (room - count * length) / (count + 1))
    first = (room - count * length - (count - 1) * gap) / 2
    return [first + place * (length + gap) for place in range(count)]
