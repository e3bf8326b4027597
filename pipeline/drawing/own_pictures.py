"""A user's pictures inside a book: its logo, whole pages, and symbols for children."""

from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.grid.icons import Icon, SymbolRole
from pipeline.drawing.grid.shapes import square
from pipeline.drawing.paper import INCH
from pipeline.drawing.printers import LEAST_DPI, SHARP_DPI
from pipeline.drawing.style import Style
from pipeline.errors import RequestError, option

if TYPE_CHECKING:
    from pipeline.drawing.canvas.images import Image

_MOST_ICON_PIXELS = 600  # About 700 dpi in the largest cell.
_ANSWER_SHARE = 0.72


def load_picture(path: str, style: Style) -> "Image":
    """Reads a user's picture. For a printer it is made grey, as a paperback's inside is."""
    from pipeline.drawing.canvas.images import load_image  # Slow to load.

    return load_image(Path(path), grey=bool(style.printer))


def check_sharp(image: "Image", path: str, box: Box, style: Style) -> None:
    """Raises RequestError if the picture has too few pixels for a printer to fill the box."""
    if style.printer and (dpi := image.dpi(box)) < LEAST_DPI - 0.01:
        raise RequestError(
            f"The picture {path} would be printed at {int(dpi)} dpi, and look blurred; for "
            f"{style.printer.name} the least is {LEAST_DPI}. It is {image.width} pixels wide: "
            f"use one of {ceil(image.width * LEAST_DPI / dpi)} or more."
        )


@dataclass(frozen=True)
class Logo:
    path: str
    image: "Image"
    width: float | None = None

    def place(self, area: Box) -> Box:
        """The logo's box, centred at the area's foot. By default it is small enough to be sharp."""
        image = self.image
        sharp = max(image.width * INCH / SHARP_DPI, INCH / 2)
        usual = min(area.width / 3, area.height / 8 * image.width / image.height, sharp)
        width = min(self.width or usual, area.width)
        height = width * image.height / image.width
        return Box(area.centre - width / 2, area.bottom - height, width, height)


class OwnIcon(Icon):
    """A user's picture as a symbol. Its text is its file's name, which is read on first use."""

    _image: "Image | None" = None

    def draw(self, surface: Surface, box: Box, style: Style, role: SymbolRole) -> None:
        half = box.width / 2 * (_ANSWER_SHARE if role is SymbolRole.ANSWER else 1)
        surface.image(self._loaded(style), square((box.centre, box.top + box.height / 2), half))

    def check(self, side: float, style: Style) -> None:
        check_sharp(self._loaded(style), self, Box(0, 0, side, side), style)

    def _loaded(self, style: Style) -> "Image":
        if style.black:
            raise RequestError(
                f"A picture such as {self} cannot be printed in pure black. "
                f"Use {option('symbols', 'shapes')}."
            )
        if not self._image:
            image = load_picture(self, style)
            image.pixels.thumbnail((_MOST_ICON_PIXELS, _MOST_ICON_PIXELS))
            self._image = replace(image, original=None)
        return self._image
