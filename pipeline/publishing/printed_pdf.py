"""What can be read back from a PDF: whether we wrote it, and what its pages are."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_uint
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.bank.output import is_pdf
from pipeline.errors import RequestError

# Printers forbid metadata, so our PDFs are told by how they end. No editor saves them that way.
_OUR_ENDING = re.compile(
    rb"\d+ 0 obj\n<</Type/Catalog/Pages 1 0 R.*>>\nendobj\nxref\n0 \d+\n(\d{10} \d{5} [fn] \n)+"
    rb"trailer\n<</Size \d+/Root .*>>\n(%.*\n)?startxref\n\d+\n%%EOF\n"
)
_TAIL_BYTES = 64
_CATALOG_BYTES = 2048


class Pages(NamedTuple):
    pages: int
    size: tuple[float, float]
    """Of the first page, in points."""


def is_foreign_pdf(file: Path) -> bool:
    """Whether it is a PDF that another program wrote, or has changed."""
    if not is_pdf(file):
        return False
    with file.open("rb") as opened:
        opened.seek(max(file.stat().st_size - _TAIL_BYTES, 0))
        if not (index := re.search(rb"startxref\n(\d{1,15})\n%%EOF\n\Z", opened.read())):
            return True
        opened.seek(max(int(index[1]) - _CATALOG_BYTES, 0))
        ending = opened.read()
    return not ((found := _OUR_ENDING.search(ending)) and found.end() == len(ending))


def is_our_cover(file: Path) -> bool:
    """Of our PDFs, only a cover has a bleed."""
    if not is_pdf(file) or is_foreign_pdf(file):
        return False
    with _opened(file) as pdf:
        return bool(pdf[0].get_trimbox() != pdf[0].get_mediabox())


def pages_of(file: Path) -> Pages:
    with _opened(file) as pdf:
        return Pages(len(pdf), pdf[0].get_size())


def title_page_of(file: Path) -> str:
    with _opened(file) as pdf:
        return str(pdf[0].get_textpage().get_text_range())


def background_of(cover: Path | bytes) -> list[int]:
    """The red, green and blue of the first thing that is painted on a cover."""
    from pypdfium2.raw import FPDFPageObj_GetFillColor

    channels = [c_uint() for _ in "rgba"]
    with _opened(cover) as pdf:
        page = pdf[0]  # Its objects last only as long as it does.
        FPDFPageObj_GetFillColor(next(page.get_objects()).raw, *channels)
    return [channel.value for channel in channels[:3]]


@contextmanager
def _opened(file: Path | bytes) -> Iterator[Any]:
    import pypdfium2  # Slow to load.

    try:
        with closing(pypdfium2.PdfDocument(file)) as pdf:
            yield pdf
    except (pypdfium2.PdfiumError, OSError):
        raise RequestError(
            f"{file!s} cannot be read as a PDF. Check it, or print it again."
        ) from None
