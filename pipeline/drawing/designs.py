"""What makes one book look unlike another: its headings, borders, ornaments and numbers."""

from itertools import product
from math import pi, sin

from pipeline.drawing.canvas.geometry import POINTS, Box, Frame, inset
from pipeline.drawing.canvas.inks import WHITE
from pipeline.drawing.canvas.surface import CENTRE, LEFT, RIGHT, Pen, Surface, Type
from pipeline.drawing.grid.icons import ShapeIcon, SymbolRole
from pipeline.drawing.grid.shapes import edges, square
from pipeline.drawing.style import DARK_GREY, Style
from pipeline.drawing.type.prose import shortened
from pipeline.grading.bands import BANDS

DOT = " \N{MIDDLE DOT} "


class Design:
    """The plain design, which the other designs vary."""

    align = LEFT
    """The alignment of a page's heading."""
    pip: ShapeIcon | None = None
    """The shape that shows a puzzle's band in its caption: one for easy, two for medium..."""

    def __init__(self, style: Style) -> None:
        self.style = style

    def heading(self, size: float) -> Type:
        return self.style.heading(size)

    def pips(self, band: str) -> int:
        return BANDS.index(band) + 1 if self.pip and band in BANDS else 0

    def draw_border(self, surface: Surface, area: Box) -> Box:
        """Draws the border of a title page or a section's opener, and returns the room inside."""
        return area

    def draw_ornament(self, surface: Surface, box: Box) -> None:
        """Draws an ornament in the middle of the box, no higher than the box."""
        style, side = self.style, box.height
        frame = Frame(box.centre - side / 2, box.top, side / 3)
        surface.shade([Box(x, y, 1, 1) for x, y in ((0, 0), (2, 0), (0, 2), (2, 2))], 0.85, frame)
        surface.shade([Box(1, 1, 1, 1)], DARK_GREY, frame)
        inner = [1, 0, 1, 3, 2, 0, 2, 3, 0, 1, 3, 1, 0, 2, 3, 2]
        surface.lines(inner, style.pen(side / 150), frame)
        surface.lines(edges(Box(0, 0, 3, 3)), style.pen(side / 45), frame)

    def draw_rule(self, surface: Surface, area: Box, y: float) -> None:
        """Draws the line under a page's heading."""
        _across(surface, area, y, self.style.pen(1.2))

    def draw_running_head(self, surface: Surface, width: float, book: str, part: str) -> None:
        """Draws the book's title and the part's title at the origin."""
        type = self.style.quiet(self.style.text_size * 0.9)
        book, part = _sharing(book, part, type, width - 2 * type.size)
        surface.text(0, type.size, book, type)
        surface.text(width, type.size, part, type, RIGHT)
        self._draw_head_rule(surface, Box(0, 0, width, 0), type.size * 1.6)

    def draw_page_number(self, surface: Surface, area: Box, page: int, align: float) -> None:
        type = self.style.regular(self.style.text_size * 0.9)
        surface.text(area.left + align * area.width, area.bottom - 1, str(page), type, align)

    def number_width(self, number: str, type: Type) -> float:
        return type.width(number)

    def draw_number(self, surface: Surface, x: float, y: float, number: str, type: Type) -> None:
        """Draws a puzzle's number, which starts at x and stands on y."""
        surface.text(x, y, number, type)

    def _draw_head_rule(self, surface: Surface, area: Box, y: float) -> None:
        _across(surface, area, y, self.style.pen(0.5, DARK_GREY))


class Classic(Design):
    align, pip = CENTRE, ShapeIcon("diamond")

    def heading(self, size: float) -> Type:
        return self.style.heading(size, bold=False)

    def draw_border(self, surface: Surface, area: Box) -> Box:
        surface.lines(edges(area, 1), self.style.pen(2))
        surface.lines(edges(area, 5), self.style.pen(0.5))
        return _within(area)

    def draw_ornament(self, surface: Surface, box: Box) -> None:
        y, half = box.top + box.height / 2, min(box.height / 2, box.width / 40)
        for side in (-1, 1):
            near, far = box.centre + side * half * 3.2, box.centre + side * half * 11
            surface.lines([near, y, far, y], self.style.pen(0.6))
        for step, reach in ((-1.8, 0.6), (0, 1), (1.8, 0.6)):
            place = square((box.centre + step * half, y), half * reach)
            ShapeIcon("diamond").draw(surface, place, self.style, SymbolRole.BOLD_CLUE)

    def draw_rule(self, surface: Surface, area: Box, y: float) -> None:
        _across(surface, area, y, self.style.pen(1.4))
        _across(surface, area, y + 2.8, self.style.pen(0.5))

    def draw_running_head(self, surface: Surface, width: float, book: str, part: str) -> None:
        type = self.style.heading(self.style.text_size * 0.95, bold=False)
        names = _sharing(book, part, type, width - 2 * type.size)
        surface.text(width / 2, type.size, DOT.join(filter(None, names)), type, CENTRE)

    def draw_page_number(self, surface: Surface, area: Box, page: int, align: float) -> None:
        type = self.heading(self.style.text_size * 0.95)
        surface.text(area.centre, area.bottom - type.size / 4, str(page), type, CENTRE)


class Playful(Design):
    align, pip = CENTRE, ShapeIcon("star")

    def draw_border(self, surface: Surface, area: Box) -> Box:
        radius = area.width / 110
        width, height = area.width - 2 * radius, area.height - 2 * radius
        across, down = 22, 2 * round(11 * height / width)
        for turn, grey in enumerate((DARK_GREY, 0.7)):
            dots = [
                (area.left + radius + width * x / across, area.top + radius + height * y / down)
                for x, y in product(range(across + 1), range(down + 1))
                if (x in (0, across) or y in (0, down)) and (x + y) % 2 == turn
            ]
            surface.circles(dots, radius, POINTS, fill=grey)
        return _within(area)

    def draw_ornament(self, surface: Surface, box: Box) -> None:
        half = min(box.height / 2, box.width / 12)
        steps = {"circle": -3.7, "triangle": -2, "star": 0, "heart": 2, "square": 3.7}
        for name, step in steps.items():
            middle = box.centre + step * half, box.top + box.height / 2
            role = SymbolRole.ANSWER if abs(step) == 2 else SymbolRole.CLUE
            ShapeIcon(name).draw(
                surface, square(middle, half * (0.62 if step else 1)), self.style, role
            )

    def draw_rule(self, surface: Surface, area: Box, y: float) -> None:
        steps = 12 * round(area.width / 16)
        wave = [
            (area.left + 1 + (area.width - 2) * step / steps, y + 1.8 * sin(step * pi / 6))
            for step in range(steps + 1)
        ]
        surface.paths([wave], self.style.pen(1.4), POINTS)

    def number_width(self, number: str, type: Type) -> float:
        return max(type.width(number) * 0.8 + type.size * 0.6, type.size * 1.15)

    def draw_number(self, surface: Surface, x: float, y: float, number: str, type: Type) -> None:
        """Draws a puzzle's number in white, on a black lozenge with round ends."""
        width, radius, middle = (
            self.number_width(number, type),
            type.size * 0.56,
            y - type.size * 0.32,
        )
        ends = [(x + radius, middle), (x + width - radius, middle)]
        surface.paths([ends], Pen(2 * radius), POINTS)
        type = Type(type.font, max(type.size * 0.8, self.style.smallest_type), WHITE)
        surface.text(x + width / 2, type.baseline(middle), number, type, CENTRE)

    def _draw_head_rule(self, surface: Surface, area: Box, y: float) -> None:
        count = round(area.width / 7)
        dots = [(area.left + 1 + (area.width - 2) * n / count, y) for n in range(count + 1)]
        surface.circles(dots, 0.9, POINTS, fill=DARK_GREY)


DESIGNS = {"plain": Design, "classic": Classic, "playful": Playful}


def design_of(style: Style) -> Design:
    return DESIGNS[style.design](style)


def _across(surface: Surface, area: Box, y: float, pen: Pen) -> None:
    surface.lines([area.left + pen.width, y, area.right - pen.width, y], pen)


def _within(area: Box) -> Box:
    return inset(area, area.width / 14)


def _sharing(first: str, second: str, type: Type, room: float) -> tuple[str, str]:
    """The two texts, shortened to fit one line together. Each may have at least half of it."""
    second = shortened(second, type, max(room / 2, room - type.width(first)))
    return shortened(first, type, room - type.width(second)), second
