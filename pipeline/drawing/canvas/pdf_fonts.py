"""The fonts of one PDF, gathered while its pages are drawn and embedded at the end."""

import hashlib
from functools import lru_cache
from itertools import islice

from pipeline.drawing.canvas.pdf_file import PdfFile
from pipeline.drawing.type.fonts import FIGURES, Cluster, Font, file_of, is_figure
from pipeline.drawing.type.metrics import Metrics
from pipeline.drawing.type.subsets import cell_subset, text_subset
from pipeline.sudoku.board import CHARACTERS

_CMAP_BLOCK = 100
_LINES_KEPT = 256


class TextFont:
    """A font for text in one PDF. Each cluster of characters gets a glyph on its first use."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self.codes: dict[Cluster, str] = {}
        self._shaped = lru_cache(_LINES_KEPT)(self._spell)
        # Figures come first and in one order, so that volumes share their cached subsets.
        figures = filter(font.can_set, FIGURES)
        self._figures = {ord(c): int(self._code(font.clusters(c)[0]), 16) for c in figures}
        self._has_figures = len(self._figures) == len(FIGURES)

    def encode(self, text: str) -> str:
        """A line of text as the numbers of its glyphs, in hex."""
        if self._has_figures and is_figure(text):
            return text.translate(self._figures).encode("utf-16-be").hex()
        return self._shaped(text)

    def _spell(self, text: str) -> str:
        return "".join(map(self._code, self.font.clusters(text)))

    def _code(self, cluster: Cluster) -> str:
        return self.codes.setdefault(cluster, f"{len(self.codes) + 1:04x}")


class PdfFonts:
    """The fonts that a PDF's pages have used, for text and for the cells of grids."""

    def __init__(self) -> None:
        self._text: dict[Metrics, TextFont] = {}
        self._cells: dict[tuple[Metrics, tuple[str, ...]], str] = {}

    def text_font(self, font: Metrics) -> TextFont:
        if font not in self._text:
            self._text[font] = TextFont(file_of(font), f"T{len(self._text)}")
        return self._text[font]

    def cell_font(self, font: Metrics, symbols: tuple[str, ...]) -> str:
        key = font, symbols
        return self._cells.get(key) or self._cells.setdefault(key, f"C{len(self._cells)}")

    def embed(self, file: PdfFile) -> str:
        """Write every font, and return the entries of the pages' font dictionary."""
        numbers = {
            text.name: _embed_text(file, text.font, tuple(text.codes))
            for text in self._text.values()
        }
        numbers |= {
            name: _embed_cells(file, file_of(font), symbols)
            for (font, symbols), name in self._cells.items()
        }
        return "".join(f"/{name} {number} 0 R" for name, number in numbers.items())


def _embed_text(file: PdfFile, font: Font, clusters: tuple[Cluster, ...]) -> int:
    name, descriptor = _describe(file, font, text_subset(font, clusters))
    widths = " ".join(f"{cluster.width * 1000:.2f}" for cluster in clusters)
    glyphs = file.add(
        f"/Type/Font/Subtype/CIDFontType2/BaseFont/{name}/FontDescriptor {descriptor} 0 R"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        f"/CIDToGIDMap/Identity/W[1[{widths}]]"
    )
    meanings = {f"{glyph:04x}": cluster.text for glyph, cluster in enumerate(clusters, 1)}
    return file.add(
        f"/Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
        f"/DescendantFonts[{glyphs} 0 R]/ToUnicode {_to_unicode(file, meanings)} 0 R"
    )


def _embed_cells(file: PdfFile, font: Font, symbols: tuple[str, ...]) -> int:
    name, descriptor = _describe(file, font, cell_subset(font, symbols))
    used = dict(zip(map(ord, CHARACTERS), (" ", *symbols), strict=False))
    first, last = min(used), max(used)
    widths = " ".join("1000" if code in used else "0" for code in range(first, last + 1))
    meanings = {f"{code:02x}": symbol for code, symbol in used.items()}
    return file.add(
        f"/Type/Font/Subtype/TrueType/BaseFont/{name}/FontDescriptor {descriptor} 0 R"
        f"/FirstChar {first}/LastChar {last}/Widths[{widths}]"
        f"/ToUnicode {_to_unicode(file, meanings)} 0 R"
    )


def _describe(file: PdfFile, font: Font, subset: bytes) -> tuple[str, int]:
    # Subsets of one font must differ in name, or merging two PDFs mixes their glyphs.
    tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(subset).digest()[:6])
    name = f"{tag}+{font.name}"
    ascent, descent = round(font.ascent * 1000), round(font.descent * 1000)
    program = file.add_stream(subset, f"/Length1 {len(subset)}")
    return name, file.add(
        f"/Type/FontDescriptor/FontName/{name}/Flags 4/ItalicAngle 0/StemV 80"
        f"/FontBBox[-500 {descent} 1500 {ascent}]/Ascent {ascent}/Descent {descent}"
        f"/CapHeight {round(font.digit_height * 1000)}/FontFile2 {program} 0 R"
    )


def _to_unicode(file: PdfFile, meanings: dict[str, str]) -> int:
    """Writes the table by which a PDF reader searches and copies the text."""
    digits = len(next(iter(meanings)))
    pairs = (f"<{code}> <{text.encode('utf-16-be').hex()}>\n" for code, text in meanings.items())
    blocks = ""
    while block := list(islice(pairs, _CMAP_BLOCK)):
        blocks += f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n"
    return file.add_stream(
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
        "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
        "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
        f"1 begincodespacerange\n<{'0' * digits}> <{'f' * digits}>\nendcodespacerange\n{blocks}"
        "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n".encode()
    )
