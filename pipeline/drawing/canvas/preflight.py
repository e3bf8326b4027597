"""Finds what a printer would refuse in a page of a user's PDF, and mends it where that is easy."""

from typing import Any

from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    NameObject,
)

from pipeline.drawing.canvas.inks import cmyk_of
from pipeline.drawing.canvas.pdf_objects import entries, is_drawing, members

_PROGRAMS = ("/FontFile", "/FontFile2", "/FontFile3")
_FONTS_WITH_PROGRAMS = ("/Type1", "/MMType1", "/TrueType", "/CIDFontType0", "/CIDFontType2")
_COLOUR_SPACES = ("/DeviceRGB", "/CalRGB", "/CalGray", "/Lab", "/ICCBased")
_FILTERS = ("/LZWDecode", "/JPXDecode", "/JBIG2Decode")
_NOT_IN_PDFX = (*_COLOUR_SPACES, *_FILTERS, "/OpenType", "/PS")


def ungroup(parts: list[Any]) -> None:
    """Removes transparency groups, which word processors declare even with nothing to blend."""
    for drawing in filter(is_drawing, parts):
        drawing.pop("/Group", None)


def missing_font(parts: list[Any]) -> str | None:
    """The name of a font that is not embedded, if there is one."""
    for font in _dictionaries(parts):
        if font.get("/Subtype") in _FONTS_WITH_PROGRAMS:
            descriptor = entries(font.get("/FontDescriptor", {}))
            if not any(program in descriptor for program in _PROGRAMS):
                return str(font.get("/BaseFont", "/unnamed"))[1:]
    return None


def made_printable(parts: list[Any], pdfx: bool) -> bool:
    """Mends the page's parts, and returns whether a printer can now take them as vectors."""
    if any(map(_is_transparent, _dictionaries(parts))):
        return False
    if not pdfx:
        return True
    return not _is_beyond_pdfx(parts) and all(map(_separated, filter(is_drawing, parts)))


def _dictionaries(parts: list[Any]) -> list[dict[str, Any]]:
    return [entries(part) for part in parts if isinstance(part, DictionaryObject)]


def _is_transparent(part: dict[str, Any]) -> bool:
    return bool(
        isinstance(part.get("/SMask"), DictionaryObject)
        or part.get("/SMaskInData")
        or any(part.get(alpha, 1) != 1 for alpha in ("/ca", "/CA"))
        or part.get("/BM", "/Normal") not in ("/Normal", "/Compatible")
    )


def _is_beyond_pdfx(parts: list[Any]) -> bool:
    values = (value for part in parts for value in members(part))
    if any(isinstance(value, NameObject) and value in _NOT_IN_PDFX for value in values):
        return True
    return any(
        part.get("/BitsPerComponent") == 16
        or any(isinstance(part.get(key), ArrayObject | DictionaryObject) for key in ("/TR", "/TR2"))
        for part in _dictionaries(parts)
    )


def _separated(drawing: Any) -> bool:
    """Turns a drawing's RGB inks into grey or CMYK. Returns False if it has any other RGB."""
    content = ContentStream(drawing, None, forced_encoding="bytes")
    steps = []
    for operands, operator in content.operations:
        if operator == b"INLINE IMAGE":
            settings = operands["settings"]
            if settings.get("/IM", settings.get("/ImageMask")) != BooleanObject(True):
                return False
        elif operator in (b"cs", b"CS") and "/DeviceRGB" in operands:
            return False
        elif operator in (b"rg", b"RG"):
            rgb = [min(max(float(level), 0), 1) for level in operands]
            levels, name = (rgb[:1], b"g") if len(set(rgb)) == 1 else (list(cmyk_of(*rgb)), b"k")
            operands = [FloatObject(round(level, 4)) for level in levels]
            operator = name.upper() if operator == b"RG" else name
        steps.append((operands, operator))
    content.operations = steps
    _rewrite(drawing, content.get_data())
    return True


def _rewrite(stream: Any, data: bytes) -> None:
    """Replaces a stream's data. pypdf packs only with Flate, and must first unpack the old data."""
    if "/Filter" in stream:
        stream.get_data()
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
        stream.pop("/DecodeParms", None)
    stream.set_data(data)
