"""Drawing on the pages of a PDF. A finished page is written at once, so memory stays flat."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, lru_cache
from math import cos, radians, sin
from operator import itemgetter
from typing import TYPE_CHECKING, BinaryIO, NamedTuple
from weakref import WeakKeyDictionary

from pipeline.pages.canvas import pdfx as x1a
from pipeline.pages.canvas.inks import Colour, Ink, cmyk_of
from pipeline.pages.canvas.pdf_file import PdfFile, pdf_text
from pipeline.pages.canvas.pdf_fonts import PdfFonts
from pipeline.pages.canvas.surface import (
    LEFT,
    POINTS,
    Box,
    Frame,
    Path,
    Pen,
    Point,
    Stamp,
    Type,
    symbols_in_cells,
)
from pipeline.pages.type.fonts import Font, file_of

if TYPE_CHECKING:
    from pipeline.pages.canvas.images import Image

_COLOUR_SPACES = {"L": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK"}
_STEPS = {"moveTo": "m ", "lineTo": "l ", "qCurveTo": "c ", "curveTo": "c ", "closePath": "h "}
_HANDLE = 0.5523  # Of a curve that is a quarter of a circle, in radii.


class Bookmark(NamedTuple):
    title: str
    page: int
    children: Sequence["Bookmark"] = ()


class Pdf:
    """A document whose pages have one trimmed size. A bleed lies outside it, all round.

    A `bare` one has no links, bookmarks or metadata. With `cmyk`, colours and pictures are
    separated; greys are always black ink alone. `pdfx` makes it PDF/X-1a:2001, which is CMYK, and
    bare but for the metadata that the standard asks for. With `outlines`, text is drawn as paths.
    """

    def __init__(
        self,
        file: BinaryIO,
        width: float,
        height: float,
        bare: bool = False,
        *,
        bleed: float = 0,
        cmyk: bool = False,
        pdfx: bool = False,
        outlines: bool = False,
    ) -> None:
        self.fonts = PdfFonts()
        self.page_count = 0
        self._width, self._height, self._bleed = width, height, bleed
        self._bare, self._pdfx = bare or pdfx, pdfx
        self.cmyk, self.outlines = cmyk or pdfx, outlines
        self.file = PdfFile(file, x1a.VERSION if pdfx else "1.4")
        self.copied: dict[object, dict[tuple[int, int], int]] = {}
        """For each PDF that pages were taken from, its objects' numbers in this one."""
        self._tree, self._resources, self._font_list = (self.file.reserve() for _ in range(3))
        self._pages: dict[int, int] = defaultdict(self.file.reserve)
        self._forms: dict[Stamp, int] = {}
        self._images: WeakKeyDictionary[Image, int] = WeakKeyDictionary()
        self._placed: set[int] = set()
        whole = f"[0 0 {width + 2 * bleed:.2f} {height + 2 * bleed:.2f}]"
        self._page_entries = (
            f"/Type/Page/Parent {self._tree} 0 R/Resources {self._resources} 0 R/MediaBox{whole}"
        )
        if bleed or pdfx:
            trim = f"[{bleed:.2f} {bleed:.2f} {width + bleed:.2f} {height + bleed:.2f}]"
            self._page_entries += f"/BleedBox{whole}/TrimBox{trim}"
        self._origin = f"1 0 0 1 {bleed:.2f} {bleed:.2f} cm\n".encode() if bleed else b""

    def new_page(self) -> "PdfSurface":
        return PdfSurface(self, self._height)

    def add_page(self, page: "PdfSurface") -> None:
        self.page_count += 1
        self._placed |= page.placed
        content = self.file.add_stream(self._origin + page.content())
        entries = f"{self._page_entries}/Contents {content} 0 R"
        if page.links and not self._bare:
            entries += f"/Annots[{''.join(self._link(*link) for link in page.links)}]"
        self.file.add(entries, self._pages[self.page_count])

    def form(self, stamp: Stamp) -> int:
        """The object that holds a stamp, which is drawn on its first use."""
        if stamp not in self._forms:
            surface = PdfSurface(self, 0)
            stamp.draw(surface)
            reach = max(self._width, self._height) + self._bleed  # It may be drawn turned.
            self._forms[stamp] = self.file.add_stream(
                surface.content(),
                f"/Type/XObject/Subtype/Form/Resources<<{self._resources_of(surface.placed)}>>"
                f"/BBox[-20 {-reach:.2f} {reach:.2f} 20]",
            )
        return self._forms[stamp]

    def image(self, image: "Image") -> int:
        """The object that holds a picture, which is written on its first use."""
        if image not in self._images:
            self._images[image] = self._add_image(image.for_press() if self.cmyk else image)
        return self._images[image]

    def finish(self, title: str = "", author: str = "", bookmarks: Sequence[Bookmark] = ()) -> None:
        file = self.file
        file.add(self.fonts.embed(file), self._font_list)
        file.add(self._resources_of(self._placed), self._resources)
        pages = " ".join(f"{self._pages[page]} 0 R" for page in range(1, self.page_count + 1))
        file.add(f"/Type/Pages/Count {self.page_count}/Kids[{pages}]", self._tree)
        catalog, trailer = f"/Type/Catalog/Pages {self._tree} 0 R", ""
        if bookmarks and not self._bare:
            root = file.reserve()
            file.add(f"/Type/Outlines{self._outline(bookmarks, root, is_open=True)}", root)
            catalog += f"/Outlines {root} 0 R"
        info = f"/Title{pdf_text(title or 'Untitled')}"
        info += f"/Author{pdf_text(author)}" if author else ""
        if self._pdfx:
            catalog += x1a.OUTPUT_INTENTS
            trailer = f"/Info {file.add(info + x1a.info())} 0 R{x1a.file_id()}"
        elif title and not self._bare:
            trailer = f"/Info {file.add(info)} 0 R"
        file.finish(f"/Root {file.add(catalog)} 0 R{trailer}")

    def _resources_of(self, placed: set[int]) -> str:
        objects = "".join(f"/S{number} {number} 0 R" for number in sorted(placed))
        return f"/Font {self._font_list} 0 R/XObject<<{objects}>>"

    def _add_image(self, image: "Image") -> int:
        mode = image.pixels.mode
        entries = (
            f"/Type/XObject/Subtype/Image/Width {image.width}/Height {image.height}"
            f"/ColorSpace/{_COLOUR_SPACES[mode]}/BitsPerComponent 8"
        )
        if not image.is_photograph:
            packed = zlib.compress(image.pixels.tobytes(), 4)
            return self.file.add_packed(packed, f"{entries}/Filter/FlateDecode")
        inverted = "/Decode[1 0 1 0 1 0 1 0]" if mode == "CMYK" else ""  # As Adobe's JPEGs are.
        return self.file.add_packed(image.jpeg(), f"{entries}{inverted}/Filter/DCTDecode")

    def _link(self, box: Box, page: int) -> str:
        box = box._replace(left=box.left + self._bleed, top=box.top - self._bleed)
        top, bottom = self._height - box.top, self._height - box.bottom
        link = self.file.add(
            f"/Type/Annot/Subtype/Link/Border[0 0 0]/Dest[{self._pages[page]} 0 R/Fit]"
            f"/Rect[{box.left:.2f} {bottom:.2f} {box.right:.2f} {top:.2f}]"
        )
        return f"{link} 0 R "

    def _outline(self, bookmarks: Sequence[Bookmark], parent: int, is_open: bool = False) -> str:
        """Write one level of bookmarks, and return the entries by which its parent finds it."""
        numbers = [self.file.reserve() for _ in bookmarks]
        for place, (title, page, children) in enumerate(bookmarks):
            entries = f"/Title{pdf_text(title)}/Parent {parent} 0 R"
            entries += f"/Dest[{self._pages[page]} 0 R/Fit]"
            entries += f"/Prev {numbers[place - 1]} 0 R" if place else ""
            entries += f"/Next {numbers[place + 1]} 0 R" if place + 1 < len(numbers) else ""
            entries += self._outline(children, numbers[place]) if children else ""
            self.file.add(entries, numbers[place])
        count = len(numbers) if is_open else -len(numbers)
        return f"/First {numbers[0]} 0 R/Last {numbers[-1]} 0 R/Count {count}"


class PdfSurface:
    """A page, or a stamp. PDF measures upwards, so each height is taken from `top`."""

    def __init__(self, document: Pdf, top: float) -> None:
        self.links: list[tuple[Box, int]] = []
        self.placed: set[int] = set()
        self.document, self._top, self._cmyk = document, top, document.cmyk
        self._operations: list[str] = []
        self._turned_in: Box | None = None

    def content(self) -> bytes:
        return "\n".join(self._operations).encode("ascii")

    def lines(self, ends: Sequence[float], pen: Pen, frame: Frame = POINTS) -> None:
        if not ends:
            return
        # Scaled here and not by the PDF's matrix, so that a preflight reads true line widths.
        left, top, cell = frame
        places = set(ends)  # A jigsaw's many walls share a few, so spell each once.
        xs = {x: f"{left + x * cell:.2f}" for x in places}
        ys = {y: f"{self._top - top - y * cell:.2f}" for y in places}
        points = [""] * len(ends)
        points[::2], points[1::2] = map(xs.__getitem__, ends[::2]), map(ys.__getitem__, ends[1::2])
        path = "%s %s m %s %s l " * (len(ends) // 4) % tuple(points)
        self._operations.append(
            f"q {_stroking(pen, self._cmyk)}{0 if pen.dashes else 2} J {path}S Q"
        )

    def paths(self, paths: Sequence[Path], pen: Pen, frame: Frame) -> None:
        spelled = (self._points(path, frame) for path in paths)
        if path := "".join(f"{first} m {' l '.join(rest)} l " for first, *rest in spelled):
            self._operations.append(
                f"q {_stroking(pen, self._cmyk)}{0 if pen.dashes else 1} J 1 j {path}S Q"
            )

    def circles(
        self,
        middles: Sequence[Point],
        radius: float,
        frame: Frame,
        *,
        fill: Ink | None = None,
        pen: Pen | None = None,
    ) -> None:
        colours = self._paints(fill, pen)
        circle = _circle(radius * frame.cell) + ("S" if fill is None else "B" if pen else "f")
        if moved := "".join(
            f"q 1 0 0 1 {at} cm {circle} Q " for at in self._points(middles, frame)
        ):
            self._operations.append(f"q {colours}{moved}Q")

    def shade(self, boxes: Sequence[Box], grey: Ink, frame: Frame = POINTS) -> None:
        left, top, cell = frame
        path = "".join(
            f"{left + x * cell:.2f} {self._top - top - (y + height) * cell:.2f} "
            f"{width * cell:.2f} {height * cell:.2f} re "
            for x, y, width, height in boxes
        )
        if path:
            self._operations.append(f"{_filling(grey, self._cmyk)}{path}f")

    def polygons(
        self, polygons: Sequence[Path], fill: Ink, frame: Frame = POINTS, pen: Pen | None = None
    ) -> None:
        spelled = (self._points(corners, frame) for corners in polygons)
        if path := "".join(f"{first} m {' l '.join(rest)} l h " for first, *rest in spelled):
            self._operations.append(f"q {self._paints(fill, pen)}1 j {path}{'B' if pen else 'f'} Q")

    def image(self, image: "Image", box: Box, cover: bool = False) -> None:
        at = image.placed(box, cover)
        with self.clipped(box) if cover else nullcontext():
            self.place(self.document.image(image), at.left, at.bottom, at.width, at.height)

    def place(self, number: int, x: float, y: float, across: float, up: float) -> None:
        """Show one of the document's objects, scaled, with its origin at this point."""
        self.placed.add(number)
        self._operations.append(
            f"q 0 g {across:.5f} 0 0 {up:.5f} {x:.2f} {self._top - y:.2f} cm/S{number} Do Q"
        )

    def text(self, x: float, baseline: float, text: str, type: Type, align: float = LEFT) -> None:
        if align:
            x -= align * type.width(text)
        if self.document.outlines:
            self._outline([(x, baseline, text)], type)
            return
        font = self.document.fonts.text_font(type.font)
        self._operations.append(
            f"BT/{font.name}{_setting(type, self._cmyk)}"
            f"{x:.2f} {self._top - baseline:.2f} Td<{font.encode(text)}>Tj ET"
        )

    def texts(self, texts: Sequence[tuple[float, float, str]], type: Type, frame: Frame) -> None:
        left, top, cell = frame
        if self.document.outlines:
            self._outline([(left + x * cell, top + y * cell, text) for x, y, text in texts], type)
            return
        font = self.document.fonts.text_font(type.font)
        shown: list[float | str] = []
        for x, y, text in texts:
            shown += left + x * cell, self._top - top - y * cell, font.encode(text)
        if shown:
            lines = "1 0 0 1 %.2f %.2f Tm<%s>Tj " * len(texts) % tuple(shown)
            self._operations.append(f"BT/{font.name}{_setting(type, self._cmyk)}{lines}ET")

    def cells(
        self, grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
    ) -> None:
        if self.document.outlines:
            centred = symbols_in_cells(grid, columns, symbols, type, frame)
            self._outline([(x - type.width(text) / 2, y, text) for x, y, text in centred], type)
            return
        left, top, cell = frame
        name = self.document.fonts.cell_font(type.font, symbols)
        # Each ' moves down a line before it shows a row, so start a line above the grid.
        x, y = left + (cell - type.size) / 2, self._top - type.baseline(top - cell / 2)
        rows = ")'(".join(_row_splitter(columns, len(grid))(grid))
        self._operations.append(
            f"BT/{name}{_setting(type, self._cmyk)}{cell - type.size:.3f} Tc {cell:.3f} TL "
            f"{x:.2f} {y:.2f} Td({rows})' 0 Tc ET"
        )

    def stamp(self, stamp: Stamp, x: float, y: float) -> None:
        form = self.document.form(stamp)
        self.placed.add(form)
        self._operations.append(f"q 1 0 0 1 {x:.2f} {self._top - y:.2f} cm/S{form} Do Q")

    @contextmanager
    def turned(self, box: Box) -> Iterator[None]:
        self._turned_in = box
        with self.rotated(box.left, box.bottom, -90):
            yield
        self._turned_in = None

    @contextmanager
    def rotated(self, x: float, y: float, degrees: float) -> Iterator[None]:
        c, s = (round(of(radians(degrees)), 6) for of in (cos, sin))
        left, bottom = x - s * self._top, self._top - y - c * self._top
        self._operations.append(f"q {c:f} {-s:f} {s:f} {c:f} {left:.2f} {bottom:.2f} cm")
        yield
        self._operations.append("Q")

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        corner = f"{box.left:.2f} {self._top - box.bottom:.2f}"
        self._operations.append(f"q {corner} {box.width:.2f} {box.height:.2f} re W n")
        yield
        self._operations.append("Q")

    def link(self, box: Box, page: int) -> None:
        if within := self._turned_in:
            box = Box(within.left + box.top, within.bottom - box.right, box.height, box.width)
        self.links.append((box, page))

    def _outline(self, texts: Sequence[tuple[float, float, str]], type: Type) -> None:
        font = file_of(type.font)
        scale = type.size / font.units_per_em
        self._operations.append(_filling(type.grey, self._cmyk))
        self._operations += (
            f"q {scale:.7f} 0 0 {scale:.7f} {x + glyph.x * type.size:.2f} "
            f"{self._top - y + glyph.y * type.size:.2f} cm {path}f Q"
            for x, y, text in texts
            for glyph in font.shaped(text)
            if (path := _glyph_path(font, glyph.id))
        )

    def _paints(self, fill: Ink | None, pen: Pen | None) -> str:
        filling = "" if fill is None else _filling(fill, self._cmyk)
        return filling + (_stroking(pen, self._cmyk) if pen else "")

    def _points(self, points: Sequence[Point], frame: Frame) -> list[str]:
        return list(map(_spelled_points(frame, self._top), points))


@lru_cache(maxsize=32)
def _spelled_points(frame: Frame, height: float) -> Callable[[Point], str]:
    """Marks stand at the same few points on page after page."""
    left, top, cell = frame
    return cache(lambda at: f"{left + at[0] * cell:.2f} {height - top - at[1] * cell:.2f}")


@cache
def _filling(ink: Ink, cmyk: bool) -> str:
    """In capitals, it sets the ink of lines."""
    if not isinstance(ink, Colour):
        return f"{round(ink, 4):g} g "
    levels, operator = (cmyk_of(*ink), "k") if cmyk else (ink, "rg")
    return "".join(f"{level:.3f} " for level in levels) + f"{operator} "


@cache
def _stroking(pen: Pen, cmyk: bool) -> str:
    dashes = " ".join(f"{length:.2f}" for length in pen.dashes)
    ink = _filling(pen.grey, cmyk).upper()
    return f"{pen.width:.2f} w {ink}[{dashes}]{round(pen.phase, 2):g} d "


@cache
def _circle(radius: float) -> str:
    """Around the origin."""
    r, h = f"{radius:.2f}", f"{radius * _HANDLE:.2f}"
    return (
        f"{r} 0 m {r} {h} {h} {r} 0 {r} c -{h} {r} -{r} {h} -{r} 0 c "
        f"-{r} -{h} -{h} -{r} 0 -{r} c {h} -{r} {r} -{h} {r} 0 c h "
    )


@cache
def _setting(type: Type, cmyk: bool) -> str:
    return f" {type.size:.3f} Tf {_filling(type.grey, cmyk)}"


@lru_cache(maxsize=1024)
def _glyph_path(font: Font, glyph: int) -> str:
    """In font units. A PDF has no quadratic curves, so each is raised to a cubic."""
    path, start = "", (0.0, 0.0)
    for step, points in font.outline(glyph):
        if step == "qCurveTo":
            (x, y), end = points
            points = (*(((u + 2 * x) / 3, (v + 2 * y) / 3) for u, v in (start, end)), end)
        path += "".join(f"{round(x, 1):g} {round(y, 1):g} " for x, y in points) + _STEPS[step]
        start = points[-1] if points else start
    return path


@cache
def _row_splitter(columns: int, length: int) -> Callable[[str], tuple[str, ...]]:
    return itemgetter(*(slice(start, start + columns) for start in range(0, length, columns)))
