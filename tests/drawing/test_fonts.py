import io
import shutil
from functools import cache

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image

from pipeline.drawing.canvas.artwork import Artwork
from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.pdf import Pdf
from pipeline.drawing.canvas.surface import Type
from pipeline.drawing.type.fonts import Font, default_typeface
from pipeline.drawing.type.prose import Paragraph
from pipeline.drawing.type.typefaces import typeface_named
from pipeline.errors import RequestError
from support.printed import pages_of

MANY_LETTERS = "".join(map(chr, [*range(0xC0, 0x17F), *range(0x400, 0x460)]))  # Over 255.


def line_of(text, font):
    file = io.BytesIO()
    pdf = Pdf(file, 4000, 60)
    page = pdf.new_page()
    page.text(10, 40, text, Type(font, 20))
    pdf.add_page(page)
    pdf.finish()
    return file.getvalue()


def ink(pdf):
    return (255 - pypdfium2.PdfDocument(pdf)[0].render(grayscale=True).to_numpy()).sum() / 255


def square_font(path):
    """An OpenType font with PostScript outlines, whose only letter is a square half an em wide."""
    pen = T2CharStringPen(600, None)
    pen.moveTo((0, 0))
    for corner in ((500, 0), (500, 500), (0, 500)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "A"])
    builder.setupCharacterMap({ord("A"): "A"})
    builder.setupCFF("Square", {}, dict.fromkeys([".notdef", "A"], pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "A"], (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Square", "styleName": "Regular"})
    builder.save(path)
    return path


def variable_font(path):
    """Its "e" is a bar, as wide in units as the weight. Like Montserrat, it is thin by default."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 500), (100, 500), (100, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "e"])
    builder.setupCharacterMap({ord("e"): "e"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "e": pen.glyph()})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "e"], (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars Thin", "typographicFamily": "Bars"})
    builder.setupOS2(usWeightClass=100, fsType=0)
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    moves = [(0, 0), (0, 0), (800, 0), (800, 0), *[(0, 0)] * 4]
    builder.setupGvar({"e": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    builder.setupPost()
    builder.save(path)
    return path


@cache
def installed(family):
    return typeface_named(family).regular


def chars_of(text, font):
    return pages_of(line_of(text, font))[0].chars


def inked(text, font):
    """Its pixels at 200 to the em, cut to the ink."""
    line = Artwork(1000, 400, lambda page: page.text(100, 280, text, Type(font, 200)))
    pixels = np.array(Image.open(io.BytesIO(line.png(1000)))) < 128
    rows, columns = np.flatnonzero(pixels.any(1)), np.flatnonzero(pixels.any(0))
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


class TestWhenTextIsShaped:
    def test_pairs_are_kerned_on_the_page_as_they_were_measured(self):
        font = default_typeface().regular
        chars = chars_of("AVATAR", font)
        assert chars[-1]["x1"] - chars[0]["x0"] == pytest.approx(
            20 * font.width("AVATAR"), abs=0.01
        )
        assert font.width("AVATAR") < 0.97 * sum(map(font.width, "AVATAR"))

    def test_a_word_has_ligatures_and_an_id_has_none(self):
        font = default_typeface().regular
        assert [char["text"] for char in chars_of("office", font)] == ["o", "ffi", "c", "e"]
        assert chars_of("7fe1ffa1", font)[-1]["x1"] == pytest.approx(
            10 + 20 * sum(map(font.width, "7fe1ffa1")), abs=0.01
        )

    def test_a_devanagari_short_i_stands_before_its_consonant(self):
        font = installed("Lohit Devanagari")
        syllable, consonant = inked("कि", font), inked("क", font)
        height, width = consonant.shape
        assert (syllable[-height:, -width:] == consonant).mean() > 0.95

    def test_arabic_letters_join(self):
        font = installed("DejaVu Sans")
        assert inked("سلم", font).any(0).all()
        assert not inked("س\N{ZERO WIDTH NON-JOINER}لم", font).any(0).all()

    @pytest.mark.parametrize(
        ("typed", "from_the_left"),
        [
            ("אבג 100 דה", "הד 100 גבא"),
            ("Book אב גד 12 end", "Book 12 דג בא end"),
            ("אב Book (two)", "Book (two) בא"),
            ("Book \N{RIGHT-TO-LEFT ISOLATE}אב!\N{POP DIRECTIONAL ISOLATE} 12", "Book !בא 12"),
        ],
    )
    def test_mixed_directions_come_in_reading_order(self, typed, from_the_left):
        chars = sorted(chars_of(typed, installed("DejaVu Sans")), key=lambda char: char["x0"])
        assert "".join(char["text"] for char in chars) == from_the_left

    @pytest.mark.parametrize(
        ("family", "text"),
        [
            ("Roboto", "An official cafe\N{COMBINING ACUTE ACCENT}"),
            ("Lohit Devanagari", "हिन्दी पहेलियाँ, क्षत्रिय 12"),
            ("Loma", "ปริศนาสำหรับผู้เริ่มต้น"),
            ("DejaVu Sans", "سودوكو للأطفال"),
            ("DejaVu Sans", "חידות קלות"),
        ],
    )
    def test_any_script_is_copied_from_the_pdf_as_typed(self, family, text):
        page = pypdfium2.PdfDocument(line_of(text, installed(family)))[0]
        assert page.get_textpage().get_text_range() == text


class TestWhenAParagraphIsBroken:
    def test_thai_breaks_between_words(self):
        type = Type(installed("Loma"), 10)
        words = ["หนังสือ", "สำหรับ", "นักเรียน"]
        assert Paragraph("".join(words), type, type.width(words[2]) * 1.3).lines == words

    def test_a_word_wider_than_the_page_keeps_its_syllables_whole(self):
        type = Type(installed("Lohit Devanagari"), 10)
        assert Paragraph("कि" * 5, type, type.width("कि") * 2.8).lines == ["किकि", "किकि", "कि"]

    def test_hebrew_starts_at_the_right_even_on_a_line_that_starts_in_english(self):
        type = Type(installed("DejaVu Sans"), 10)
        paragraph = Paragraph("אבגדהאבגדה Press אב", type, 60)
        page = pages_of(Artwork(60, 40, lambda s: paragraph.draw(s, Box(0, 0, 60, 40))).pdf())[0]
        last = [char for char in page.chars if char["top"] > 12]
        assert "".join(char["text"] for char in last) == "בא Press"
        assert last[-1]["x1"] == pytest.approx(60, abs=0.02)


class TestWhenTextIsSet:
    @pytest.mark.parametrize(
        "text", ["Győző's <b>&amp; (Crème) \\", "Σουντόκου", "Судоку", MANY_LETTERS]
    )
    def test_it_reads_back_as_typed(self, text):
        font = default_typeface().regular
        assert "".join(char["text"] for char in pages_of(line_of(text, font))[0].chars) == text

    def test_a_character_that_the_font_lacks_is_named(self):
        with pytest.raises(RequestError, match=r"Roboto-Regular has no '数' \(U\+6570.*`font`"):
            line_of("数独", default_typeface().regular)


class TestWhenAUserNamesAFont:
    def test_a_file_brings_the_bold_that_lies_beside_it(self):
        typeface = typeface_named(str(installed("DejaVu Sans").path))
        assert (typeface.regular.name, typeface.bold.name) == ("DejaVuSans", "DejaVuSans-Bold")

    def test_a_lone_file_serves_for_both_weights(self, tmp_path):
        typeface = typeface_named(shutil.copy(installed("DejaVu Sans").path, tmp_path))
        assert typeface.bold is typeface.regular

    def test_an_installed_family_is_found_in_any_letter_case(self):
        assert typeface_named("ROBOTO").bold.name == "Roboto-Bold"

    def test_a_misspelt_family_gets_the_nearest(self):
        with pytest.raises(RequestError, match="Did you mean roboto"):
            typeface_named("Robotto")

    def test_postscript_outlines_are_drawn_too(self, tmp_path):
        font = typeface_named(str(square_font(tmp_path / "square.otf"))).regular
        assert ink(line_of("AAA", font)) == pytest.approx(3 * 10 * 10, rel=0.1)

    def test_a_variable_file_gives_a_true_regular_and_bold(self, tmp_path):
        typeface = typeface_named(str(variable_font(tmp_path / "Bars[wght].ttf")))
        assert (typeface.regular.name, typeface.bold.name) == ("Bars-Regular", "Bars-Bold")
        assert ink(line_of("e", typeface.regular)) == pytest.approx(8 * 10, rel=0.1)
        assert ink(line_of("e", typeface.bold)) == pytest.approx(14 * 10, rel=0.1)

    def test_an_installed_variable_font_goes_by_its_family(self, tmp_path, monkeypatch):
        monkeypatch.setenv("HOME", str(tmp_path))
        (tmp_path / ".fonts").mkdir()
        variable_font(tmp_path / ".fonts" / "Bars[wght].ttf")
        typeface = typeface_named("Bars")
        assert (typeface.regular.weight, typeface.bold.weight) == (400, 700)

    def test_a_font_without_the_latin_alphabet_borrows_it(self, tmp_path):
        font, roboto = Font(square_font(tmp_path / "square.otf")), default_typeface().regular
        borrowed = ink(line_of("Easy 12", roboto))
        assert ink(line_of("A Easy 12", font)) == pytest.approx(100 + borrowed, rel=0.05)

    def test_a_bold_font_borrows_bold_letters(self, tmp_path):
        font = TTFont(square_font(tmp_path / "square.otf"))
        FontBuilder(font=font).setupOS2(usWeightClass=700, fsType=0)
        font.save(tmp_path / "bold.otf")
        borrowed = ink(line_of("Easy", Font(tmp_path / "bold.otf")))
        assert borrowed == pytest.approx(ink(line_of("Easy", default_typeface().bold)), rel=0.05)

    def test_a_web_font_is_read_too(self, tmp_path):
        font = TTFont(square_font(tmp_path / "square.otf"))
        font.flavor = "woff"
        font.save(tmp_path / "square.woff")
        assert ink(line_of("A", Font(tmp_path / "square.woff"))) == pytest.approx(100, rel=0.1)

    @pytest.mark.parametrize("length", [0, 100, 20_000])
    def test_a_damaged_file_is_refused(self, tmp_path, length):
        (tmp_path / "cut.ttf").write_bytes(default_typeface().regular.path.read_bytes()[:length])
        with pytest.raises(RequestError, match="is not a font that can be read"):
            typeface_named(str(tmp_path / "cut.ttf"))

    def test_a_font_whose_licence_forbids_embedding_is_refused(self, tmp_path):
        font = TTFont(default_typeface().regular.path)
        font["OS/2"].fsType = 2
        font.save(tmp_path / "locked.ttf")
        with pytest.raises(RequestError, match="forbids embedding"):
            Font(tmp_path / "locked.ttf")
