"""What a printer would refuse among the parts of a user's PDF page, mended where that is easy."""

from typing import Any

import pikepdf
from pikepdf import Array, ContentStreamInlineImage, Dictionary, Name, Operator, Stream

from pipeline.pages.canvas.inks import cmyk_of

_PROGRAMS = (Name.FontFile, Name.FontFile2, Name.FontFile3)
_FONTS_WITH_PROGRAMS = (
    Name.Type1,
    Name.MMType1,
    Name.TrueType,
    Name.CIDFontType0,
    Name.CIDFontType2,
)
_COLOUR_SPACES = (Name.DeviceRGB, Name.CalRGB, Name.CalGray, Name.Lab, Name.ICCBased)
_FILTERS = (Name.LZWDecode, Name.JPXDecode, Name.JBIG2Decode)
_NOT_IN_PDFX = (*_COLOUR_SPACES, *_FILTERS, Name.OpenType, Name.PS)


def ungroup(parts: list[Any]) -> None:
    """Word processors declare a transparency group on every page, with nothing to blend in it."""
    for part in filter(_is_drawing, parts):
        if Name.Group in part:
            del part.Group


def missing_font(parts: list[Any]) -> str | None:
    """The name of a font that is not embedded."""
    for font in parts:
        if isinstance(font, Dictionary) and font.get(Name.Subtype) in _FONTS_WITH_PROGRAMS:
            descriptor = font.get(Name.FontDescriptor, Dictionary())
            if not any(program in descriptor for program in _PROGRAMS):
                return str(font.get(Name.BaseFont, "/unnamed"))[1:]
    return None


def made_printable(parts: list[Any], pdfx: bool) -> bool:
    """Whether a printer can take the page as vectors, once it is mended."""
    dictionaries = [part for part in parts if not isinstance(part, Array)]
    if any(map(_is_transparent, dictionaries)):
        return False
    if not pdfx:
        return True
    drawings = [part for part in dictionaries if _is_drawing(part)]
    return not any(map(_is_beyond_pdfx, parts)) and all(map(_separated, drawings))


def _is_transparent(part: Any) -> bool:
    return bool(
        isinstance(part.get(Name.SMask), Stream | Dictionary)
        or part.get(Name.SMaskInData)
        or any(part.get(alpha, 1) != 1 for alpha in (Name.ca, Name.CA))
        or part.get(Name.BM, Name.Normal) not in (Name.Normal, Name.Compatible)
    )


def _is_drawing(part: Any) -> bool:
    return isinstance(part, Stream) and Name.BBox in part


def _is_beyond_pdfx(part: Any) -> bool:
    values = part if isinstance(part, Array) else [value for _, value in part.items()]
    if any(isinstance(value, Name) and value in _NOT_IN_PDFX for value in values):
        return True
    return not isinstance(part, Array) and (
        part.get(Name.BitsPerComponent) == 16
        or any(isinstance(part.get(key), Array | Dictionary | Stream) for key in ("/TR", "/TR2"))
    )


def _separated(drawing: Any) -> bool:
    """Turn its RGB inks into grey or CMYK, if it has no other RGB."""
    steps: list[Any] = []
    for step in pikepdf.parse_content_stream(drawing):
        if isinstance(step, ContentStreamInlineImage):
            if not step.iimage.image_mask:
                return False
        elif (operator := str(step.operator)) in ("cs", "CS") and Name.DeviceRGB in step.operands:
            return False
        elif operator in ("rg", "RG"):
            rgb = [min(max(float(level), 0), 1) for level in step.operands]
            levels, name = (rgb[:1], "g") if len(set(rgb)) == 1 else (list(cmyk_of(*rgb)), "k")
            name = name.upper() if operator == "RG" else name
            steps.append(([round(level, 4) for level in levels], Operator(name)))
            continue
        steps.append(step)
    drawing.write(pikepdf.unparse_content_stream(steps))
    return True
