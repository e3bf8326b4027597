"""Font files: what they can spell, how wide it runs, and the outlines to embed."""

import threading
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import font_roboto
from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

from pipeline.errors import RequestError, option
from pipeline.pages.type.metrics import Glyph, Metrics, Outline, Outlined, Typeface

_NO_EMBEDDING = 0x0002
_USAGE_BITS = 0x000F
_POSTSCRIPT_NAME = 6


class _Segments(BasePen):  # type: ignore[misc]
    steps: tuple[Any, ...] = ()

    def _moveTo(self, *points: Any) -> None:  # noqa: N802
        self.steps += (("moveTo", points),)

    def _lineTo(self, *points: Any) -> None:  # noqa: N802
        self.steps += (("lineTo", points),)

    def _curveToOne(self, *points: Any) -> None:  # noqa: N802
        self.steps += (("curveTo", points),)


class Font(Outlined):
    """One weight of a typeface. Lengths are in ems. Threads may share it."""

    def __init__(self, path: Path, index: int = 0) -> None:
        self.path = path
        self._lock = threading.Lock()  # fontTools unpacks glyphs in place, on first use.
        self._widths: dict[str, float] = {}
        try:
            file = TTFont(path, fontNumber=index)
            self._glyph_names: dict[int, str] = file.getBestCmap() or {}
            self._glyphs = file.getGlyphSet()
            self.units_per_em: int = file["head"].unitsPerEm
            self.ascent: float = file["hhea"].ascent / self.units_per_em
            self.descent: float = file["hhea"].descent / self.units_per_em
            self.has_cubic_curves = "glyf" not in file
            name = file["name"].getDebugName(_POSTSCRIPT_NAME) or path.stem
            usage = file["OS/2"].fsType & _USAGE_BITS if "OS/2" in file else 0
            self.weight: int = file["OS/2"].usWeightClass if "OS/2" in file else 400
            self.digit_height = self._height("1")
        except OSError as error:
            raise RequestError(f"The font {path} cannot be read: {error.strerror}.") from None
        except Exception:  # A damaged file can fail anywhere in the parser.
            raise _unreadable(path) from None
        if usage == _NO_EMBEDDING:
            raise RequestError(f"The licence of {path} forbids embedding: choose another font.")
        self.name = "".join(c for c in name if c.isascii() and (c.isalnum() or c == "-")) or "Font"

    def can_set(self, character: str) -> bool:
        return _code(character) in self._glyph_names and not _runs_leftwards(character)

    def width(self, text: str) -> float:
        try:
            return sum(map(self._widths.__getitem__, text))
        except KeyError:
            for character in text:
                glyph = self._glyphs[self._glyph_name(character, text)]
                self._widths[character] = glyph.width / self.units_per_em
            return self.width(text)

    def shaped(self, text: str) -> list[Glyph]:
        return [Glyph(ord(c), self.width(text[:n]), 0) for n, c in enumerate(text)]

    def outline(self, glyph: int) -> Outline:
        pen = _Segments(None)
        self.recording(chr(glyph)).replay(pen)
        return pen.steps

    def recording(self, character: str) -> Any:
        """The character's contours, in font units, as a pen recording."""
        pen = DecomposingRecordingPen(self._glyphs)
        name = self._glyph_name(character, character)
        try:
            with self._lock:
                self._glyphs[name].draw(pen)
        except Exception:
            raise _unreadable(self.path) from None
        return pen

    def _height(self, character: str) -> float:
        pen = BoundsPen(None)
        if ord(character) in self._glyph_names:
            self.recording(character).replay(pen)
        return float(pen.bounds[3] / self.units_per_em) if pen.bounds else 0.7

    def _glyph_name(self, character: str, text: str) -> str:
        code = _code(character)
        named = f"{character!r} (U+{code:04X} {unicodedata.name(character, 'unnamed')})"
        if _runs_leftwards(character):
            raise RequestError(
                f"{text[:60]!r} holds {named}, and text that runs right to left cannot be set. "
                "Write it in another script."
            )
        if code not in self._glyph_names:
            raise RequestError(
                f"The font {self.name} has no {named}, which {text[:60]!r} needs. "
                f"Change the text, or name a font that has it with {option('font')}."
            )
        return self._glyph_names[code]


def _unreadable(path: Path) -> RequestError:
    return RequestError(f"{path} is not a font that can be read: use a .ttf, .otf or .ttc file.")


def _code(character: str) -> int:
    return ord(character.replace("\N{NO-BREAK SPACE}", " "))


def _runs_leftwards(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


@cache
def default_font(name: str = "Roboto") -> Font:
    """Roboto, which covers Latin, Greek and Cyrillic."""
    return Font(Path(font_roboto.font_files[name]))


def default_typeface() -> Typeface:
    return Typeface(default_font(), default_font("RobotoBold"))


def file_of(font: Metrics) -> Font:
    """The font, for a medium that must carry its outlines."""
    assert isinstance(font, Font)
    return font
