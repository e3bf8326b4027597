"""The pages of a book that hold only words: title, copyright, contents and section openers."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.errors import RequestError, option
from pipeline.pages.book.contents import FrontMatter
from pipeline.pages.canvas.surface import CENTRE, RIGHT, Box, Frame, Surface, Type
from pipeline.pages.grid.shapes import edges
from pipeline.pages.style import DARK_GREY, Style
from pipeline.pages.type.prose import Paragraph, shortened

_CONTENTS_LINE = 2.3


class ContentsLine(NamedTuple):
    title: str
    detail: str
    page: int


def draw_title_page(
    surface: Surface, area: Box, style: Style, title: str, front: FrontMatter
) -> None:
    unit = area.width / 30
    rest = area.trimmed(top=area.height * 0.14)
    rest = _heading(title, style.bold(unit * 3), area.width, 3).draw(surface, rest, CENTRE)
    subtitle = _heading(front.subtitle, style.quiet(unit * 1.25), area.width, 3)
    rest = subtitle.draw(surface, rest.trimmed(top=unit * 0.8), CENTRE)
    publisher = _heading(front.publisher, style.regular(style.text_size * 1.1), area.width, 2)
    publisher.draw(surface, area.trimmed(top=area.height - publisher.height), CENTRE)
    author = _heading(front.author, style.regular(unit * 1.3), area.width, 2)
    rest = rest.trimmed(bottom=publisher.height)
    side = max(0, min(unit * 8, (rest.height - author.height) * 0.4))
    rest = rest.trimmed(top=(rest.height - author.height - side) * 0.22)
    _draw_emblem(surface, rest, side, style)
    _check_room(author.draw(surface, rest.trimmed(top=side * 1.35), CENTRE), "The title page")


def draw_copyright_page(surface: Surface, area: Box, style: Style, text: str) -> None:
    notice = Paragraph(text, style.regular(style.text_size * 0.9), area.width)
    _check_room(area.trimmed(top=notice.height), "The copyright text")
    notice.draw(surface, area.trimmed(top=area.height - notice.height))


def draw_opener(
    surface: Surface, area: Box, style: Style, title: str, detail: str, text: str
) -> None:
    unit = area.width / 30
    rest = area.trimmed(top=area.height * 0.22)
    _draw_emblem(surface, rest, unit * 3.3, style)
    rest = rest.trimmed(top=unit * 5)
    rest = _heading(title, style.bold(unit * 2.3), area.width, 3).draw(surface, rest, CENTRE)
    numbers = Paragraph(detail, style.quiet(style.text_size * 1.3), area.width)
    rest = numbers.draw(surface, rest.trimmed(top=unit * 0.5), CENTRE)
    words = Paragraph(
        text, style.regular(style.text_size * 1.1), area.width * 0.75, 1.45
    ).balanced()
    _check_room(words.draw(surface, rest.trimmed(top=unit * 1.6), CENTRE), f"The text of {title!r}")


def draw_heading(surface: Surface, area: Box, style: Style, title: str) -> Box:
    """A page's own title, and the room below it."""
    size = _heading_size(area, style)
    surface.text(area.left, area.top + size, title, style.bold(size))
    pen, y = style.pen(1.2), area.top + size * 1.45
    surface.lines([area.left + pen.width, y, area.right - pen.width, y], pen)
    return below_heading(area, style)


def below_heading(area: Box, style: Style) -> Box:
    return area.trimmed(top=_heading_size(area, style) * 2.1)


def contents_lines_per_page(area: Box, style: Style) -> int:
    room = below_heading(area, style).height - style.text_size * 2
    return max(1, int(room / (style.text_size * _CONTENTS_LINE)))


def draw_contents(surface: Surface, area: Box, style: Style, lines: Sequence[ContentsLine]) -> None:
    top = draw_heading(surface, area, style, "Contents").top
    size = style.text_size
    plain, quiet = style.regular(size * 1.15), style.quiet(size * 0.9)
    for title, detail, page in lines:
        baseline = top + size * 1.5
        end = area.right - plain.width(str(page)) - size * 0.6
        title = shortened(title, plain, end - area.left)
        surface.text(area.left, baseline, title, plain)
        surface.text(area.right, baseline, str(page), plain, RIGHT)
        start = area.left + plain.width(title) + size * 0.8
        if detail and start + quiet.width(detail) < end:
            surface.text(start, baseline, detail, quiet)
            start += quiet.width(detail) + size * 0.6
        if start < end:
            pen = style.pen(0.8, DARK_GREY)._replace(dashes=(0.8, 3.2))
            surface.lines([end, baseline, start, baseline], pen)
        surface.link(Box(area.left, top, area.width, size * _CONTENTS_LINE), page)
        top += size * _CONTENTS_LINE


def _heading_size(area: Box, style: Style) -> float:
    return min(style.text_size * 2.2, area.width / 10)


def _heading(text: str, type: Type, width: float, most_lines: int) -> Paragraph:
    """The text, made smaller until it fits so many lines with its words whole."""
    longest_word = max(map(type.width, text.split()), default=0)
    size = min(type.size, type.size * width / (longest_word + 1))
    while True:
        heading = Paragraph(text, type._replace(size=max(size, 9)), width, 1.2)
        if len(heading.lines) <= most_lines or size <= 9:
            return heading.balanced()
        size *= 0.92


def _draw_emblem(surface: Surface, box: Box, side: float, style: Style) -> None:
    """One box of a grid, centred at the top of `box`."""
    frame = Frame(box.centre - side / 2, box.top, side / 3)
    surface.shade([Box(x, y, 1, 1) for x, y in ((0, 0), (2, 0), (0, 2), (2, 2))], 0.85, frame)
    surface.shade([Box(1, 1, 1, 1)], DARK_GREY, frame)
    surface.lines([1, 0, 1, 3, 2, 0, 2, 3, 0, 1, 3, 1, 0, 2, 3, 2], style.pen(side / 150), frame)
    surface.lines(edges(Box(0, 0, 3, 3)), style.pen(side / 45), frame)


def _check_room(rest: Box, what: str) -> None:
    if rest.height < -0.01:
        raise RequestError(
            f"{what} runs off its page. Shorten it, or use a larger {option('paper')}."
        )
