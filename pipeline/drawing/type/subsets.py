"""Small TrueType fonts that hold only the glyphs in use, to embed in a PDF or an SVG."""

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from pipeline.drawing.type.fonts import Cluster, Font
from pipeline.drawing.type.metrics import Glyph
from pipeline.sudoku.board import CHARACTERS

_SYMBOL_RANGE = 0xF000


@lru_cache(maxsize=64)
def text_subset(font: Font, clusters: tuple[Cluster, ...]) -> bytes:
    """A font whose glyphs 1, 2, 3... are these clusters.

    With a whole ligature or syllable as one glyph, any reader can tell what was typed.
    """
    builder = _builder(font, [(_glyph(font, c.glyphs), max(c.width, 0)) for c in clusters])
    letters = {ord(c.text): f"g{n}" for n, c in enumerate(clusters, 1) if len(c.text) == 1}
    builder.setupCharacterMap(letters)
    return _saved(builder, font)


@lru_cache(maxsize=64)
def cell_subset(font: Font, symbols: tuple[str, ...]) -> bytes:
    """A font in which each character of a bank's grid draws its symbol, centred in one em.

    A row of a grid is then one string, copied from the bank, however wide its symbols are.
    """
    glyphs = [
        (_glyph(font, font.shaped(symbol), (1 - font.width(symbol)) / 2), 1.0)
        for symbol in ("", *symbols)
    ]
    builder = _builder(font, glyphs)
    builder.setupCharacterMap({})
    # PDF readers look a symbolic font's codes up in either the Macintosh or the Windows table.
    builder.font["cmap"].tables = []
    for platform, offset, layout in ((1, 0, 6), (3, _SYMBOL_RANGE, 4)):
        table = CmapSubtable.newSubtable(layout)
        table.platformID, table.platEncID, table.language = platform, 0, 0
        table.cmap = {offset + ord(c): f"g{n}" for n, c in enumerate(CHARACTERS[: len(glyphs)], 1)}
        builder.font["cmap"].tables.append(table)
    return _saved(builder, font)


def _glyph(font: Font, parts: Iterable[Glyph], left: float = 0) -> Any:
    glyph, em = TTGlyphPen(None), font.units_per_em
    pen = Cu2QuPen(glyph, max_err=1)
    for id, x, y in parts:
        across, up = round((left + x) * em), round(y * em)
        for step, points in font.outline(id):
            getattr(pen, step)(*((u + across, v + up) for u, v in points))
    return glyph.glyph()


def _builder(font: Font, glyphs: list[tuple[Any, float]]) -> Any:
    named = {".notdef": (_glyph(font, ()), 0.0)}
    named |= {f"g{number}": glyph for number, glyph in enumerate(glyphs, 1)}
    builder = FontBuilder(font.units_per_em)
    builder.updateHead(created=0x7C25B080, modified=0x7C25B080)  # 1970, so that bytes repeat.
    builder.setupGlyphOrder(list(named))
    builder.setupGlyf({name: glyph for name, (glyph, _) in named.items()})
    builder.setupHorizontalMetrics(
        {
            name: (round(width * font.units_per_em), glyph.xMin)
            for name, (glyph, width) in named.items()
        }
    )
    return builder


def _saved(builder: Any, font: Font) -> bytes:
    ascent, descent = (round(length * font.units_per_em) for length in (font.ascent, font.descent))
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupNameTable({"familyName": font.name, "styleName": "Regular", "psName": font.name})
    builder.setupOS2(
        usWinAscent=abs(ascent), usWinDescent=abs(descent), fsType=0, ulUnicodeRange1=1
    )
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()
