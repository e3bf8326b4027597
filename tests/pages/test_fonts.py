import io
import shutil

import font_roboto
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

from pipeline.errors import RequestError
from pipeline.pages.canvas.pdf import Pdf
from pipeline.pages.canvas.surface import Type
from pipeline.pages.type.fonts import Font, default_typeface
from pipeline.pages.type.typefaces import typeface_named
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
        typeface = typeface_named(font_roboto.font_files["Roboto"])
        assert (typeface.regular.name, typeface.bold.name) == ("Roboto-Regular", "Roboto-Bold")

    def test_a_lone_file_serves_for_both_weights(self, tmp_path):
        typeface = typeface_named(shutil.copy(font_roboto.font_files["RobotoLight"], tmp_path))
        assert typeface.bold is typeface.regular

    def test_an_installed_family_is_found_in_any_letter_case(self):
        assert typeface_named("ROBOTO").bold.name == "Roboto-Bold"

    def test_a_misspelt_family_gets_the_nearest(self):
        with pytest.raises(RequestError, match="Did you mean roboto"):
            typeface_named("Robotto")

    def test_postscript_outlines_are_drawn_too(self, tmp_path):
        font = typeface_named(str(square_font(tmp_path / "square.otf"))).regular
        assert ink(line_of("AAA", font)) == pytest.approx(3 * 10 * 10, rel=0.1)

    @pytest.mark.parametrize("length", [0, 100, 20_000])
    def test_a_damaged_file_is_refused(self, tmp_path, length):
        (tmp_path / "cut.ttf").write_bytes(default_typeface().regular.path.read_bytes()[:length])
        with pytest.raises(RequestError, match="is not a font that can be read"):
            typeface_named(str(tmp_path / "cut.ttf"))

    def test_a_font_whose_licence_forbids_embedding_is_refused(self, tmp_path):
        font = TTFont(font_roboto.font_files["Roboto"])
        font["OS/2"].fsType = 2
        font.save(tmp_path / "locked.ttf")
        with pytest.raises(RequestError, match="forbids embedding"):
            Font(tmp_path / "locked.ttf")
