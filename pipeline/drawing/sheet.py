"""A page of puzzles or of solutions: running head, captioned grids, rules and page number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import ceil

from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.surface import CENTRE, Surface
from pipeline.drawing.captions import Captions, Numbered, caption_height
from pipeline.drawing.designs import design_of
from pipeline.drawing.grid.drawing import Extent, GridDrawing, extent_of, has_regions
from pipeline.drawing.grid.icons import SymbolKey, are_icons
from pipeline.drawing.grid.markings import markings_of
from pipeline.drawing.grid.rules import has_extra_rules, rules_of
from pipeline.drawing.solved import SolvedPuzzle
from pipeline.drawing.style import Style
from pipeline.drawing.type.prose import Paragraph
from pipeline.sudoku.variant import Variant

_LARGEST_CELL = 64
_LARGEST_CHILDS_CELL = 90
_SMALLEST_MARKED_SOLUTION = 20  # The least side of a cell at which a solution shows its marks.


@dataclass(frozen=True, eq=False)
class RunningHead:
    """The line of titles at the top of a page, as a `Stamp`."""

    left: str
    right: str
    width: float
    style: Style

    def draw(self, surface: Surface) -> None:
        design_of(self.style).draw_running_head(surface, self.width, self.left, self.right)


def body_of(area: Box, style: Style) -> Box:
    """The area within a page's margins, without its running head and its page number."""
    return area.trimmed(top=style.text_size * 2.6, bottom=style.text_size * 2)


@dataclass(frozen=True)
class Grids:
    """What a sheet shows: puzzles of one variant, or their solutions."""

    variant: Variant
    symbols: tuple[str, ...]
    puzzles: Sequence[SolvedPuzzle]
    style: Style
    solutions: bool

    @cached_property
    def rules(self) -> str:
        """The rules to print under the grids. Empty where a reader already knows them."""
        variant, style = self.variant, self.style
        is_usual = (
            markings_of(variant).walled and not has_extra_rules(variant) and variant.size <= 9
        )
        if self.solutions or (style.bound and is_usual and not are_icons(self.symbols)):
            return ""
        marks = [mark for solved in self.puzzles for mark in solved.puzzle.marks]
        return rules_of(variant, self.symbols, style, marks)


class Sheet:
    """The arrangement of so many grids in a page's body that makes them largest.

    A `turned` sheet is read with the page on its side. `extra_gap` is more room between grids.
    """

    def __init__(
        self, grids: Grids, per_page: int, body: Box, *, turned: bool = False, extra_gap: float = 0
    ) -> None:
        self.grids, self.per_page, self.body, self._turned = grids, per_page, body, turned
        self._room = body = Box(0, 0, body.height, body.width) if turned else body
        variant, symbols, style, solutions = (
            grids.variant,
            grids.symbols,
            grids.style,
            grids.solutions,
        )
        text, rules = style.text_size, grids.rules
        size = text * (0.95 if style.children else 0.85)
        self._rules = Paragraph(rules, style.quiet(size), body.width).balanced()
        self._key = SymbolKey(symbols, body.width, style, text * 2.2 if rules else 0)
        foot = [part.height + text * 0.8 for part in (self._key, self._rules) if part.height]
        height = body.height - sum(foot)
        size = text * (0.85 if solutions else 1.3 if per_page == 1 else 1.0)
        caption, gap = caption_height(size), text * (1.2 if solutions else 1.8)
        across, down = gap + extra_gap, gap * 0.7 + extra_gap
        largest = _LARGEST_CHILDS_CELL if style.children and not solutions else _LARGEST_CELL
        if solutions and has_regions(variant) and not style.thin_line_grey:
            style = replace(style, tint_boxes=True)  # Small walls are lost among black lines.

        def width_with(columns: int, extent: Extent) -> float:
            rows = ceil(per_page / columns)
            tall = (height - (rows - 1) * down) / rows - caption
            wide = (body.width - (columns - 1) * across) / columns
            # The border does not shrink with the number of rows, so a wide board needs some slack.
            slack = 3 if extent.aspect > 1 else 0
            return min(wide, (tall - slack) * extent.aspect)

        # A solution is for checking digits: it has marks only if they crowd nothing.
        for with_marks in (True, False):
            extent = extent_of(variant, with_marks)
            columns = max(range(1, per_page + 1), key=partial(width_with, extent=extent))
            width = max(min(width_with(columns, extent), largest * extent.width), extent.width)
            self.grid = GridDrawing(variant, symbols, width, style, with_marks=with_marks)
            fault = self.grid.fault(style.smallest_digit(solutions=False))
            if not (solutions and (fault or self.grid.cell < _SMALLEST_MARKED_SOLUTION)):
                break
        self.has_marks = with_marks
        tops = _spread(ceil(per_page / columns), self.grid.height + caption, height, down)
        lefts = _spread(columns, width, body.width, across)
        self._corners = [(left, top + caption) for top in tops for left in lefts]
        self.arrangement = width, *self._corners
        """The grids' width and corners. Sheets that agree in these can share a page."""
        self._captions = Captions(variant, width, size, style, solutions=solutions)

    @property
    def rule_lines(self) -> int:
        return len(self._rules.lines)

    def draw_numbered(self, surface: Surface, body: Box, place: int, numbered: Numbered) -> None:
        """Draws a grid and its caption in one of the page's places. The first adds the rules."""
        if self._turned:
            with surface.turned(body):
                self._fill(surface, self._room, place, numbered)
        else:
            self._fill(surface, body, place, numbered)

    def _fill(self, surface: Surface, body: Box, place: int, numbered: Numbered) -> None:
        if place == 0 and self._rules.lines:
            surface.stamp(self, body.left, body.top)
        left, top = self._corners[place]
        self._captions.draw(surface, numbered, body.left + left, body.top + top)
        solution = numbered.solved.solution if self.grids.solutions else None
        self.grid.draw_puzzle(
            surface, numbered.solved.puzzle, body.left + left, body.top + top, solution
        )

    def draw(self, surface: Surface) -> None:
        """Draws the rules at the foot of the body, as a `Stamp`."""
        box = Box(0, self._room.height - self._rules.height, self._room.width, 0)
        self._key.draw(surface, box.trimmed(top=-self._key.height - self._rules.line_height / 2))
        self._rules.draw(surface, box, CENTRE)


def _spread(count: int, length: float, room: float, least_gap: float) -> list[float]:
    """Where each of `count` things of one length starts, when they are spread out and centred."""
    gap = max(least_gap, (room - count * length) / (count + 1))
    first = (room - count * length - (count - 1) * gap) / 2
    return [first + place * (length + gap) for place in range(count)]
