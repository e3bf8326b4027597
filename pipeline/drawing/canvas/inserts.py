"""The pages of a user's PDF, to be placed on ours. Only what they show comes along."""

import io
import logging
import zlib
from dataclasses import dataclass
from pathlib import Path

import pypdf
import pypdfium2
from pypdf.errors import DependencyError
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    StreamObject,
)

from pipeline.drawing.canvas import preflight, raster
from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.images import Image, is_neutral
from pipeline.drawing.canvas.pdf_objects import (
    Copier,
    drop_unused_resources,
    entries,
    is_drawing,
    parts_of,
)
from pipeline.drawing.canvas.pdf_surface import PdfSurface
from pipeline.drawing.canvas.surface import Surface
from pipeline.drawing.canvas.users_files import read_users_file
from pipeline.errors import RequestError

_MOST_PAGES = 1000
_MOST_UNPACKED = 500_000_000
_MOST_DRAWN = 20_000_000  # Bytes on one page, pictures and fonts apart.
_FLATE = ("/FlateDecode", ["/FlateDecode"])
_FLAT_PIXELS = 15_000_000  # 400 dpi on A4.
# pypdf's own limits are lower than ours, and it would read on past damage in a stream.
_READING = pypdf.Configuration(
    maximum_declared_stream_length=_MOST_UNPACKED,
    array_based_stream_maximum_output_length=_MOST_UNPACKED,
    zlib_maximum_output_length=_MOST_UNPACKED,
    zlib_maximum_recovery_input_length=0,
    stream_parsing_work_maximum_count=_MOST_DRAWN,
)

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # A refusal gives the cause itself.


@dataclass(frozen=True, eq=False)
class _SourcePdf:
    data: bytes
    document: pypdf.PdfReader


@dataclass(frozen=True, eq=False)
class Insert:
    """One page of a user's PDF, upright and trimmed. Its size is in points."""

    _source: _SourcePdf
    _index: int
    _form: StreamObject
    width: float
    height: float
    is_flattened: bool
    """Whether the page is drawn as a picture, since it has transparency or the like."""

    def draw(self, surface: Surface, box: Box) -> None:
        """Draws the page as large as fits, in the middle of the box."""
        assert isinstance(surface, PdfSurface)
        place = box.holding(self.width, self.height)
        if self.is_flattened:
            surface.image(self._picture(), place)
            return
        pdf, scale = surface.document, place.width / self.width
        form = Copier(pdf.file, pdf.copied.setdefault(self._source, {})).copy(self._form)
        surface.place(form, place.left, place.bottom, scale, scale)

    def _picture(self) -> Image:
        width = round((_FLAT_PIXELS * self.width / self.height) ** 0.5)
        pixels = raster.rendered(self._source.data, width, grey=False, page=self._index)
        return Image(pixels.convert("L") if is_neutral(pixels) else pixels)


def load_pages(path: Path, for_printer: bool = False, pdfx: bool = False) -> list[Insert]:
    """Reads a PDF's pages. A printer needs embedded fonts and no transparency; PDF/X, no RGB."""
    data = read_users_file(path, "PDF")
    try:
        with pypdf.apply_configuration(_READING):
            _check(pypdf.PdfReader(io.BytesIO(data)), path)
            source = _SourcePdf(data, pypdf.PdfReader(_tidied(data)))
            _check_streams(source.document, path)
            count = len(source.document.pages)
            return [_insert(source, n, path, for_printer or pdfx, pdfx) for n in range(count)]
    except DependencyError:  # pypdf asks for a further package to open AES.
        raise _encrypted(path) from None
    except RequestError:
        raise
    except Exception as error:  # A damaged file can hold any kind of object in any place.
        raise _damaged(path, str(error)) from None


def _check(document: pypdf.PdfReader, path: Path) -> None:
    if document.is_encrypted:
        raise _encrypted(path)
    if not (count := len(document.pages)):
        raise RequestError(f"The PDF {path} has no pages. Export it again.")
    if count > _MOST_PAGES:
        raise _too_large(path, f"it has {count:,} pages, and the most is {_MOST_PAGES:,}")


def _tidied(data: bytes) -> io.BytesIO:
    """The file as PDFium writes it. pypdf misreads some rare syntax, such as AutoCAD's NULs."""
    with pypdfium2.PdfDocument(data) as document:
        document.save(tidied := io.BytesIO())
    return tidied


def _check_streams(document: pypdf.PdfReader, path: Path) -> None:
    """Refuses a damaged picture or font, which would be copied and leave a gap on the page."""
    pages = map(entries, document.pages)
    roots = (page.get(key) for page in pages for key in ("/Contents", "/Resources"))
    unpacked = 0
    for stream in parts_of(*roots):
        if not isinstance(stream, StreamObject) or entries(stream).get("/Filter") not in _FLATE:
            continue
        # The base class gives the bytes as they are stored.
        unpacker, rest = zlib.decompressobj(), StreamObject.get_data(stream)
        while rest and not unpacker.eof:
            unpacked += len(unpacker.decompress(rest, 1 << 20))
            rest = unpacker.unconsumed_tail
            if unpacked > _MOST_UNPACKED:
                raise _too_large(path, f"it unpacks to over {_MOST_UNPACKED // 10**6} MB")


def _insert(source: _SourcePdf, index: int, path: Path, for_printer: bool, pdfx: bool) -> Insert:
    form, width, height = _as_form(source.document.pages[index])
    if len(form.get_data()) > _MOST_DRAWN:
        raise _too_large(path, f"page {index + 1} has over {_MOST_DRAWN // 10**6} MB of drawing")
    if min(width, height) < 1:
        raise _damaged(path, f"page {index + 1} has no size")
    for drawing in filter(is_drawing, parts_of(form)):
        drop_unused_resources(drawing)
    is_flattened = _has_hidden_layers(source.document)
    if for_printer:
        parts = list(parts_of(form))
        if font := preflight.missing_font(parts):
            raise RequestError(
                f"Page {index + 1} of {path} uses the font {font} without embedding it, and "
                "printers refuse that. Export it again with all fonts embedded, or as PDF/A."
            )
        preflight.ungroup(parts)
        is_flattened |= not preflight.made_printable(list(parts_of(form)), pdfx)
    return Insert(source, index, form, width, height, is_flattened)


def _as_form(page: pypdf.PageObject) -> tuple[StreamObject, float, float]:
    """The page as a form XObject that stands upright at the origin, with its width and height."""
    trim = page.trimbox
    upright = pypdf.Transformation().rotate(-page.rotation).scale(float(page.user_unit))
    xs, ys = zip(upright.apply_on(trim.lower_left), upright.apply_on(trim.upper_right), strict=True)
    matrix = upright.translate(-min(xs), -min(ys)).ctm
    own = entries(page)
    form_entries = {
        "/Type": NameObject("/XObject"),
        "/Subtype": NameObject("/Form"),
        "/BBox": ArrayObject(trim),
        "/Matrix": ArrayObject(FloatObject(round(number, 6)) for number in matrix),
        "/Resources": own.get("/Resources", DictionaryObject()),
    }
    if "/Group" in own:
        form_entries["/Group"] = own["/Group"]
    form = DecodedStreamObject()
    form.update({NameObject(key): value for key, value in form_entries.items()})
    if (content := page.get_contents()) is not None:
        form.set_data(content.get_data())
    return form, max(xs) - min(xs), max(ys) - min(ys)


def _has_hidden_layers(document: pypdf.PdfReader) -> bool:
    """Whether any layer is hidden. It would show on a copied page, which has no list of layers."""
    layers = entries(entries(document.root_object).get("/OCProperties", {}))
    defaults = entries(layers.get("/D", {}))
    return bool(defaults.get("/OFF")) or defaults.get("/BaseState") == "/OFF"


def _encrypted(path: Path) -> RequestError:
    return RequestError(f"The PDF {path} is encrypted. Export it again without a password.")


def _too_large(path: Path, cause: str) -> RequestError:
    return RequestError(
        f"The PDF {path} is too large: {cause}. Export only the pages that the book needs, at "
        "300 dpi."
    )


def _damaged(path: Path, cause: str) -> RequestError:
    return RequestError(f"{path} is damaged, or is not a PDF ({cause[:120]}). Export it again.")
