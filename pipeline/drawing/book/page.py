"""One page of a document, and whatever brings pages of its own."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.margins import Margins
from pipeline.drawing.paper import Paper
from pipeline.drawing.style import Style


class Page(NamedTuple):
    draw: Callable[[Surface, Box], None] | None = None
    """It is handed the type area. None for a blank page."""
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
        """That of an odd page. An even one's has the same size."""
        return self.margins.area(self.paper, 1)

    @property
    def above_number(self) -> Box:
        return self.area.trimmed(bottom=self.style.text_size * 2)


class OwnPages(Protocol):
    @property
    def title(self) -> str:
        """For the contents and the bookmarks, which leave it out if this is empty."""

    def pages(self, setup: PageSetup, first: int) -> list[Page]:
        """Laid out to start on this page."""
