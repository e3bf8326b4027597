"""The pages of a user's PDF, to be placed on ours. Only what they show comes along."""

import io
import logging
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream

from pipeline.errors import RequestError
from pipeline.pages.canvas import preflight, raster
from pipeline.pages.canvas.images import Image, is_neutral
from pipeline.pages.canvas.pdf_file import PdfFile
from pipeline.pages.canvas.pdf_surface import PdfSurface
from pipeline.pages.canvas.surface import Box, Surface
from pipeline.pages.canvas.users_files import read_users_file

_MOST_PAGES = 1000
_MOST_UNPACKED = 500_000_000
_MOST_DRAWN = 20_000_000  # Bytes on one page, pictures and fonts apart.
_FLATE = (Name.FlateDecode, Array([Name.FlateDecode]))
_FLAT_PIXELS = 15_000_000  # 400 dpi on A4.
# Metadata, editors' own data, and the ways from a drawing to the rest of its document.
_UNSEEN = (
    *("/Metadata", "/PieceInfo", "/LastModified", "/PTEX.FileName", "/PTEX.InfoDict"),
    *("/StructParent", "/StructParents", "/AF", "/OPI", "/Ref", "/Alternates", "/OC"),
)
_OF_THE_DOCUMENT = (Name.Catalog, Name.Pages, Name.Page, Name.Annot, Name.Action, Name.Filespec)

logging.getLogger("pikepdf").setLevel(logging.CRITICAL)  # A refusal gives the cause itself.
pikepdf.settings.set_qpdf_limits(
    parser_max_nesting=100,
    flate_max_memory=_MOST_UNPACKED,
    run_length_max_memory=_MOST_UNPACKED,
    png_max_memory=_MOST_UNPACKED,
    tiff_max_memory=_MOST_UNPACKED,
)


@dataclass(frozen=True, eq=False)
class _Source:
    data: bytes
    document: pikepdf.Pdf


@dataclass(frozen=True, eq=False)
class Insert:
    """One page, upright and trimmed. Its size is in points."""

    _source: _Source
    _index: int
    _form: Any
    _bounds: pikepdf.Rectangle
    is_flattened: bool
    """It holds what its printer cannot take, such as transparency, so it is drawn as a picture."""

    @property
    def width(self) -> float:
        return self._bounds.width

    @property
    def height(self) -> float:
        return self._bounds.height

    def draw(self, surface: Surface, box: Box) -> None:
        """As large as fits, in the middle of the box."""
        assert isinstance(surface, PdfSurface)
        place = box.holding(self.width, self.height)
        if self.is_flattened:
            surface.image(self._picture(), place)
            return
        pdf, scale = surface.document, place.width / self.width
        form = _Copy(pdf.file, pdf.copied.setdefault(self._source, {})).number_of(self._form)
        left, bottom = (
            place.left - scale * self._bounds.llx,
            place.bottom + scale * self._bounds.lly,
        )
        surface.place(form, left, bottom, scale, scale)

    def _picture(self) -> Image:
        width = round((_FLAT_PIXELS * self.width / self.height) ** 0.5)
        pixels = raster.rendered(self._source.data, width, grey=False, page=self._index)
        return Image(pixels.convert("L") if is_neutral(pixels) else pixels)


def load_pages(path: Path, for_printer: bool = False, pdfx: bool = False) -> list[Insert]:
    """A printer needs embedded fonts and no transparency. PDF/X also needs grey or CMYK."""
    data = read_users_file(path, "PDF")
    try:
        source = _Source(data, pikepdf.open(io.BytesIO(data), attempt_recovery=False))
        _check(source.document, path)
        count = len(source.document.pages)
        return [_insert(source, n, path, for_printer or pdfx, pdfx) for n in range(count)]
    except pikepdf.PasswordError:
        raise _encrypted(path) from None
    except RequestError:
        raise
    except Exception as error:  # A damaged file can hold any kind of object in any place.
        raise _damaged(path, str(error)) from None


def _check(document: pikepdf.Pdf, path: Path) -> None:
    if document.is_encrypted:
        raise _encrypted(path)
    if not (count := len(document.pages)):
        raise RequestError(f"The PDF {path} has no pages. Export it again.")
    if count > _MOST_PAGES:
        raise _too_large(path, f"it has {count:,} pages, and the most is {_MOST_PAGES:,}")
    _check_streams(document, path)


def _check_streams(document: pikepdf.Pdf, path: Path) -> None:
    """A damaged picture or font would be copied as it is, and leave a gap on the page."""
    unpacked = 0
    for stream in document.objects:
        if not isinstance(stream, Stream) or stream.get(Name.Filter) not in _FLATE:
            continue
        unpacker, rest = zlib.decompressobj(), stream.read_raw_bytes()
        while rest and not unpacker.eof:
            unpacked += len(unpacker.decompress(rest, 1 << 20))
            rest = unpacker.unconsumed_tail
            if unpacked > _MOST_UNPACKED:
                raise _too_large(path, f"it unpacks to over {_MOST_UNPACKED // 10**6} MB")


def _insert(source: _Source, index: int, path: Path, for_printer: bool, pdfx: bool) -> Insert:
    page = source.document.pages[index]
    page.contents_coalesce()
    content = page.Contents.read_bytes() if Name.Contents in page.obj else b""
    if len(content) > _MOST_DRAWN:
        raise _too_large(path, f"page {index + 1} has over {_MOST_DRAWN // 10**6} MB of drawing")
    page.remove_unreferenced_resources()
    form: Any = page.as_form_xobject()
    form.write(content)
    form.Resources = form.get(Name.Resources) or Dictionary()
    form.BBox = page.trimbox
    matrix = pikepdf.Matrix(form.Matrix) if Name.Matrix in form else pikepdf.Matrix()
    bounds = matrix.transform(pikepdf.Rectangle(form.BBox))
    if min(bounds.width, bounds.height) < 1:
        raise _damaged(path, f"page {index + 1} has no size")
    parts = list(_parts_of(form))
    # Without the document's list of layers, those that are hidden would show.
    layers = source.document.Root.get(Name.OCProperties, Dictionary()).get(Name.D, Dictionary())
    is_flattened = bool(layers.get(Name.OFF)) or layers.get(Name.BaseState) == Name.OFF
    if for_printer:
        if font := preflight.missing_font(parts):
            raise RequestError(
                f"Page {index + 1} of {path} uses the font {font} without embedding it, and "
                "printers refuse that. Export it again with all fonts embedded, or as PDF/A."
            )
        preflight.ungroup(parts)
        is_flattened |= not preflight.made_printable(list(_parts_of(form)), pdfx)
    return Insert(source, index, form, bounds, is_flattened)


def _parts_of(form: Any) -> Iterator[Any]:
    """Every dictionary, array and stream that a drawing needs, cut loose from the rest."""
    waiting, seen = [form], set()
    while waiting:
        part = waiting.pop()
        if not isinstance(part, Array | Dictionary | Stream) or part.objgen in seen:
            continue
        if part.is_indirect:
            seen.add(part.objgen)
        if _is_shown(part):
            yield part
            waiting.extend(part if isinstance(part, Array) else _entries(part).values())


def _is_shown(part: Any) -> bool:
    return not isinstance(part, Dictionary) or not (
        part.get(Name.Type) in _OF_THE_DOCUMENT or Name.JS in part
    )


def _entries(part: Any) -> dict[str, Any]:
    return {key: value for key, value in sorted(part.items()) if key not in _UNSEEN}


class _Copy:
    """Writes another PDF's objects into ours. What its pages share is written once."""

    def __init__(self, file: PdfFile, numbers: dict[tuple[int, int], int]) -> None:
        self._file, self._numbers = file, numbers
        self._waiting: list[Any] = []

    def number_of(self, form: Any) -> int:
        self._spelled(form)
        while self._waiting:
            part = self._waiting.pop()
            self._file.add_object(self._body(part), self._numbers[part.objgen])
        return self._numbers[form.objgen]

    def _spelled(self, value: Any) -> bytes:
        if not isinstance(value, Array | Dictionary | Stream):
            if isinstance(value, pikepdf.Object):
                return value.unparse(resolved=True)
            return Array([value]).unparse()[2:-2]  # Numbers and truths come as Python's own.
        if not _is_shown(value):
            return b"null"
        if not value.is_indirect:
            return self._body(value)
        if value.objgen not in self._numbers:
            self._numbers[value.objgen] = self._file.reserve()
            self._waiting.append(value)
        return b"%d 0 R" % self._numbers[value.objgen]

    def _body(self, part: Any) -> bytes:
        if isinstance(part, Array):
            return b"[%b]" % b" ".join(map(self._spelled, part))
        entries, stream = _entries(part), b""
        if isinstance(part, Stream):
            data = part.read_raw_bytes()
            if "/Filter" not in entries:
                data, entries["/Filter"] = zlib.compress(data), Name.FlateDecode
            entries["/Length"], stream = len(data), b"\nstream\n%b\nendstream" % data
        pairs = (
            Name(key).unparse() + b" " + self._spelled(value) for key, value in entries.items()
        )
        return b"<<%b>>%b" % (b"".join(pairs), stream)


def _encrypted(path: Path) -> RequestError:
    return RequestError(f"The PDF {path} is encrypted. Export it again without a password.")


def _too_large(path: Path, cause: str) -> RequestError:
    return RequestError(
        f"The PDF {path} is too large: {cause}. Export only the pages that the book needs, at "
        "300 dpi."
    )


def _damaged(path: Path, cause: str) -> RequestError:
    cause = cause.rpartition(">")[2].strip(" :")  # qpdf first names the stream that it read.
    return RequestError(f"{path} is damaged, or is not a PDF ({cause[:120]}). Export it again.")
