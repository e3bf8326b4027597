"""One page of a document, and what the parts that supply pages have in common."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.margins import Margins
from pipeline.drawing.paper import Paper
from pipeline.drawing.style import Style


class Page(NamedTuple):
    draw: Callable[[Surface, Box], None] | None = None
    """Draws the page, given the area within its margins. None for a blank page."""
    numbered: bool = False


class PageSetup(NamedTuple):
    """What all of a book's pages share."""

    title: str
    paper: Paper
    margins: Margins
    gutter: float
    style: Style

    @property
    def area(self) -> Box:
        """The area within an odd page's margins. An even page's has the same size."""
        return self.margins.area(self.paper, 1)

    @property
    def above_number(self) -> Box:
        """The area without the strip that holds the page number."""
        return self.area.trimmed(bottom=self.style.text_size * 2)


class OwnPages(Protocol):
    """Pages that the user supplies: text, a picture or a PDF."""

    @property
    def title(self) -> str:
        """The title for the contents and the bookmarks. If it is empty, they list nothing."""

    def pages(self, setup: PageSetup, first: int) -> list[Page]:
        """The pages, laid out to start at the page number `first`."""
