"""Drawing on the pages of a PDF. A finished page is written at once, so memory stays flat."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from operator import itemgetter
from typing import BinaryIO, NamedTuple

from pipeline.pages.canvas.pdf_file import PdfFile, pdf_text
from pipeline.pages.canvas.pdf_fonts import PdfFonts
from pipeline.pages.canvas.surface import LEFT, POINTS, Box, Frame, Path, Pen, Point, Stamp, Type

_HANDLE = 0.5523  # Of a curve that is a quarter of a circle, in radii.


class Bookmark(NamedTuple):
    title: str
    page: int
    children: Sequence["Bookmark"] = ()


class Pdf:
    """A document whose pages have one size. A `bare` one has no links, bookmarks or metadata."""

    def __init__(self, file: BinaryIO, width: float, height: float, bare: bool = False) -> None:
        self.fonts = PdfFonts()
        self.page_count = 0
        self._width, self._height, self._bare = width, height, bare
        self._file = PdfFile(file)
        self._tree, self._resources, self._font_list = (self._file.reserve() for _ in range(3))
        self._pages: dict[int, int] = defaultdict(self._file.reserve)
        self._forms: dict[Stamp, int] = {}
        self._page_entries = (
            f"/Type/Page/Parent {self._tree} 0 R/Resources {self._resources} 0 R"
            f"/MediaBox[0 0 {width:.2f} {height:.2f}]"
        )

    def new_page(self) -> "PdfSurface":
        return PdfSurface(self, self._height)

    def add_page(self, page: "PdfSurface") -> None:
        self.page_count += 1
        entries = f"{self._page_entries}/Contents {self._file.add_stream(page.content())} 0 R"
        if page.links and not self._bare:
            entries += f"/Annots[{''.join(self._link(*link) for link in page.links)}]"
        self._file.add(entries, self._pages[self.page_count])

    def form(self, stamp: Stamp, turned: bool) -> int:
        """The object that holds a stamp, which is drawn on its first use."""
        if stamp not in self._forms:
            surface = PdfSurface(self, 0)
            stamp.draw(surface)
            width, height = (self._height, self._width) if turned else (self._width, self._height)
            self._forms[stamp] = self._file.add_stream(
                surface.content(),
                f"/Type/XObject/Subtype/Form/Resources<</Font {self._font_list} 0 R>>"
                f"/BBox[-20 {-height:.2f} {width:.2f} 20]",
            )
        return self._forms[stamp]

    def finish(self, title: str = "", author: str = "", bookmarks: Sequence[Bookmark] = ()) -> None:
        file = self._file
        file.add(self.fonts.embed(file), self._font_list)
        forms = "".join(f"/S{number} {number} 0 R" for number in self._forms.values())
        file.add(f"/Font {self._font_list} 0 R/XObject<<{forms}>>", self._resources)
        pages = " ".join(f"{self._pages[page]} 0 R" for page in range(1, self.page_count + 1))
        file.add(f"/Type/Pages/Count {self.page_count}/Kids[{pages}]", self._tree)
        catalog, trailer = f"/Type/Catalog/Pages {self._tree} 0 R", ""
        if bookmarks and not self._bare:
            root = file.reserve()
            file.add(f"/Type/Outlines{self._outline(bookmarks, root, is_open=True)}", root)
            catalog += f"/Outlines {root} 0 R"
        if title and not self._bare:
            by = f"/Author{pdf_text(author)}" if author else ""
            trailer = f"/Info {file.add(f'/Title{pdf_text(title)}{by}')} 0 R"
        file.finish(f"/Root {file.add(catalog)} 0 R{trailer}")

    def _link(self, box: Box, page: int) -> str:
        top, bottom = self._height - box.top, self._height - box.bottom
        link = self._file.add(
            f"/Type/Annot/Subtype/Link/Border[0 0 0]/Dest[{self._pages[page]} 0 R/Fit]"
            f"/Rect[{box.left:.2f} {bottom:.2f} {box.right:.2f} {top:.2f}]"
        )
        return f"{link} 0 R "

    def _outline(self, bookmarks: Sequence[Bookmark], parent: int, is_open: bool = False) -> str:
        """Write one level of bookmarks, and return the entries by which its parent finds it."""
        numbers = [self._file.reserve() for _ in bookmarks]
        for place, (title, page, children) in enumerate(bookmarks):
            entries = f"/Title{pdf_text(title)}/Parent {parent} 0 R"
            entries += f"/Dest[{self._pages[page]} 0 R/Fit]"
            entries += f"/Prev {numbers[place - 1]} 0 R" if place else ""
            entries += f"/Next {numbers[place + 1]} 0 R" if place + 1 < len(numbers) else ""
            entries += self._outline(children, numbers[place]) if children else ""
            self._file.add(entries, numbers[place])
        count = len(numbers) if is_open else -len(numbers)
        return f"/First {numbers[0]} 0 R/Last {numbers[-1]} 0 R/Count {count}"


class PdfSurface:
    """A page, or a stamp. PDF measures upwards, so each height is taken from `top`."""

    def __init__(self, document: Pdf, top: float) -> None:
        self.links: list[tuple[Box, int]] = []
        self._document, self._top = document, top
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
        self._operations.append(f"q {_stroking(pen)}{0 if pen.dashes else 2} J {path}S Q")

    def paths(self, paths: Sequence[Path], pen: Pen, frame: Frame) -> None:
        spelled = (self._points(path, frame) for path in paths)
        if path := "".join(f"{first} m {' l '.join(rest)} l " for first, *rest in spelled):
            self._operations.append(f"q {_stroking(pen)}{0 if pen.dashes else 1} J 1 j {path}S Q")

    def circles(
        self,
        middles: Sequence[Point],
        radius: float,
        frame: Frame,
        *,
        fill: float | None = None,
        pen: Pen | None = None,
    ) -> None:
        colours = ("" if fill is None else f"{fill:g} g ") + (_stroking(pen) if pen else "")
        circle = _circle(radius * frame.cell) + ("S" if fill is None else "B" if pen else "f")
        if moved := "".join(
            f"q 1 0 0 1 {at} cm {circle} Q " for at in self._points(middles, frame)
        ):
            self._operations.append(f"q {colours}{moved}Q")

    def shade(self, boxes: Sequence[Box], grey: float, frame: Frame = POINTS) -> None:
        left, top, cell = frame
        path = "".join(
            f"{left + x * cell:.2f} {self._top - top - (y + height) * cell:.2f} "
            f"{width * cell:.2f} {height * cell:.2f} re "
            for x, y, width, height in boxes
        )
        if path:
            self._operations.append(f"{grey:g} g {path}f")

    def text(self, x: float, baseline: float, text: str, type: Type, align: float = LEFT) -> None:
        if align:
            x -= align * type.width(text)
        name, glyphs = self._document.fonts.encode(type.font, text)
        self._operations.append(
            f"BT/{name}{_setting(type.size, type.grey)}"
            f"{x:.2f} {self._top - baseline:.2f} Td<{glyphs}>Tj ET"
        )

    def texts(self, texts: Sequence[tuple[float, float, str]], type: Type, frame: Frame) -> None:
        left, top, cell = frame
        name, encode = "", self._document.fonts.encode
        shown: list[float | str] = []
        for x, y, text in texts:
            name, glyphs = encode(type.font, text)
            shown += left + x * cell, self._top - top - y * cell, glyphs
        if shown:
            lines = "1 0 0 1 %.2f %.2f Tm<%s>Tj " * len(texts) % tuple(shown)
            self._operations.append(f"BT/{name}{_setting(type.size, type.grey)}{lines}ET")

    def cells(
        self, grid: str, columns: int, symbols: tuple[str, ...], type: Type, frame: Frame
    ) -> None:
        left, top, cell = frame
        name = self._document.fonts.cell_font(type.font, symbols)
        # Each ' moves down a line before it shows a row, so start a line above the grid.
        x, y = left + (cell - type.size) / 2, self._top - type.baseline(top - cell / 2)
        rows = ")'(".join(_row_splitter(columns, len(grid))(grid))
        self._operations.append(
            f"BT/{name}{_setting(type.size, type.grey)}{cell - type.size:.3f} Tc {cell:.3f} TL "
            f"{x:.2f} {y:.2f} Td({rows})' 0 Tc ET"
        )

    def stamp(self, stamp: Stamp, x: float, y: float) -> None:
        form = self._document.form(stamp, self._turned_in is not None)
        self._operations.append(f"q 1 0 0 1 {x:.2f} {self._top - y:.2f} cm/S{form} Do Q")

    @contextmanager
    def turned(self, box: Box) -> Iterator[None]:
        x, y = box.left + self._top, self._top - box.bottom
        self._operations.append(f"q 0 1 -1 0 {x:.2f} {y:.2f} cm")
        self._turned_in = box
        yield
        self._turned_in = None
        self._operations.append("Q")

    def link(self, box: Box, page: int) -> None:
        if within := self._turned_in:
            box = Box(within.left + box.top, within.bottom - box.right, box.height, box.width)
        self.links.append((box, page))

    def _points(self, points: Sequence[Point], frame: Frame) -> list[str]:
        return list(map(_spelled_points(frame, self._top), points))


@lru_cache(maxsize=32)
def _spelled_points(frame: Frame, height: float) -> Callable[[Point], str]:
    """Marks stand at the same few points on page after page."""
    left, top, cell = frame
    return cache(lambda at: f"{left + at[0] * cell:.2f} {height - top - at[1] * cell:.2f}")


@cache
def _stroking(pen: Pen) -> str:
    dashes = " ".join(f"{length:.2f}" for length in pen.dashes)
    return f"{pen.width:.2f} w {pen.grey:g} G [{dashes}]{round(pen.phase, 2):g} d "


@cache
def _circle(radius: float) -> str:
    """Around the origin."""
    r, h = f"{radius:.2f}", f"{radius * _HANDLE:.2f}"
    return (
        f"{r} 0 m {r} {h} {h} {r} 0 {r} c -{h} {r} -{r} {h} -{r} 0 c "
        f"-{r} -{h} -{h} -{r} 0 -{r} c {h} -{r} {r} -{h} {r} 0 c h "
    )


@cache
def _setting(size: float, grey: float) -> str:
    return f" {size:.3f} Tf {grey:g} g "


@cache
def _row_splitter(columns: int, length: int) -> Callable[[str], tuple[str, ...]]:
    return itemgetter(*(slice(start, start + columns) for start in range(0, length, columns)))
