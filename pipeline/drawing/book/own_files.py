"""Pages that a user made elsewhere: those of a PDF, or a picture."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pipeline.drawing.book.page import Page, PageSetup
from pipeline.drawing.canvas import raster
from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.images import Image
from pipeline.drawing.canvas.inserts import load_pages
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.canvas.users_files import read_users_file
from pipeline.drawing.margins import Margins
from pipeline.drawing.own_pictures import check_sharp
from pipeline.drawing.printers import Printer

_PIXELS = 600  # The width at which a page is rendered to find where its ink lies.


class OwnPdf:
    """The pages of a user's PDF. They have margins of their own, so each takes the whole paper."""

    def __init__(self, title: str, path: Path, printer: Printer | None) -> None:
        self.title = title
        self._inserts = load_pages(path, bool(printer), bool(printer and printer.wants_pdf_x))
        self._data = read_users_file(path, "PDF") if printer else b""

    def pages(self, setup: PageSetup, first: int) -> list[Page]:
        indexes = range(len(self._inserts))
        return [Page(partial(self._draw, setup, index, first + index)) for index in indexes]

    def _draw(self, setup: PageSetup, index: int, page: int, surface: Surface, _: Box) -> None:
        insert, paper = self._inserts[index], setup.paper
        box = Box(0, 0, paper.width, paper.height).holding(insert.width, insert.height)
        if printer := setup.style.printer:
            safe = Margins.least(printer, setup.gutter).area(paper, page)
            box = box if self._keeps_within(index, box, safe) else safe
        insert.draw(surface, box)

    def _keeps_within(self, index: int, box: Box, safe: Box) -> bool:
        """Whether the page's ink stays inside the safe area when the page is drawn in `box`."""
        pixels = raster.rendered(self._data, _PIXELS, grey=True, page=index)
        if not (ink := pixels.point(lambda level: level < 250).getbbox()):
            return True
        pixel = box.width / _PIXELS
        left, top, right, bottom = (pixel * edge for edge in ink)
        gaps = (
            *(box.left + left - safe.left, safe.right - box.left - right),
            *(box.top + top - safe.top, safe.bottom - box.top - bottom),
        )
        return min(gaps) > -pixel


@dataclass(frozen=True)
class OwnPicture:
    """A user's picture, on a page of its own."""

    title: str
    path: str
    image: Image

    def pages(self, setup: PageSetup, first: int) -> list[Page]:
        check_sharp(self.image, self.path, setup.area, setup.style)
        return [Page(lambda surface, area: surface.image(self.image, area))]
