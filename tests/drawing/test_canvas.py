import io
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pytest
import resvg_py
from PIL import Image

from pipeline.drawing.canvas.artwork import Artwork
from pipeline.drawing.canvas.geometry import POINTS, Box, Frame
from pipeline.drawing.canvas.images import Image as Picture
from pipeline.drawing.canvas.inks import ink_of
from pipeline.drawing.canvas.pdf import Bookmark, Pdf
from pipeline.drawing.canvas.raster import rendered
from pipeline.drawing.canvas.surface import CENTRE, Pen, Type
from pipeline.drawing.type.fonts import default_typeface
from pipeline.errors import RequestError
from support.printed import pages_of

NAVY = ink_of("#001040")
STRIPES = Picture(Image.fromarray(np.uint8([[[255, 0, 0]] * 40 + [[0, 0, 255]] * 40] * 40)))


def sampler(surface):
    regular, bold = default_typeface().regular, default_typeface().bold
    surface.shade([Box(0, 0, 30, 30)], 0.75)
    surface.polygons([[(40, 0), (70, 0), (55, 30)]], ink_of("#c30"), pen=Pen(1, NAVY))
    surface.image(STRIPES, Box(80, 0, 30, 30), cover=True)
    surface.cells("1.3A", 2, (*"123456789", "10"), Type(bold, 14), Frame(0, 40, 20))
    with surface.clipped(Box(120, 0, 24, 15)):
        surface.circles([(135, 15)], 14, POINTS, fill=NAVY)
    with surface.rotated(95, 65, 20):
        surface.text(0, 0, "AV <office>", Type(regular, 16), CENTRE)
    surface.link(Box(0, 0, 10, 10), 1)


SAMPLER = Artwork(144, 90, sampler, "Sampler")


def opened(png):
    return Image.open(io.BytesIO(png))


def unlike(one, other):
    """The share of pixels that plainly differ."""
    one, other = (np.array(picture.convert("RGB"), int)[:445] for picture in (one, other))
    return (abs(one - other).max(2) > 140).mean()


def document(**options):
    pdf = Pdf(file := io.BytesIO(), 144, 90, **options)
    sampler(page := pdf.new_page())
    pdf.add_page(page)
    pdf.finish("Sampler", bookmarks=[Bookmark("Start", 1)])
    return file.getvalue()


def inks_in(pdf):
    with pikepdf.open(io.BytesIO(pdf)) as file:
        steps = pikepdf.parse_content_stream(file.pages[0], "g G rg RG k K")
        return {(str(step.operator).lower(), *map(float, step.operands)) for step in steps}


class TestWhenADrawingIsSaved:
    @pytest.mark.parametrize("outlines", [False, True])
    def test_its_svg_looks_like_its_pdf_in_a_program_with_no_fonts(self, outlines):
        svg = SAMPLER.svg(720, outlines).decode()
        seen = opened(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))
        assert unlike(seen, opened(SAMPLER.png(720, mode="colour"))) < 0.004

    def test_outlines_look_the_same_and_leave_no_text_or_font(self):
        pdf, svg = SAMPLER.pdf(outlines=True), SAMPLER.svg(outlines=True)
        assert (
            unlike(rendered(pdf, 720, grey=False), opened(SAMPLER.png(720, mode="colour"))) < 0.002
        )
        assert not pages_of(pdf)[0].chars
        assert b"FontFile" not in pdf
        assert b"<text" not in svg
        assert b"font" not in svg

    @pytest.mark.parametrize("phase", [0, 3, 7])
    def test_an_svg_spells_out_the_dashes_that_some_programs_would_ignore(self, phase):
        pen, bend = Pen(4, 0, (6, 3), phase), [(1, 1), (12, 1), (12, 8), (2, 6)]
        line = Artwork(144, 90, lambda page: page.paths([bend], pen, Frame(2, 2, 10)))
        svg = line.svg(720).decode()
        assert "dasharray" not in svg
        seen = opened(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))
        assert unlike(seen, opened(line.png(720))) < 0.002

    def test_it_has_its_true_size_unless_told(self):
        assert ElementTree.fromstring(SAMPLER.svg()).get("width") == "50.80mm"
        png = opened(SAMPLER.png(dpi=200))
        assert (png.size, round(png.info["dpi"][0])) == ((400, 250), 200)

    def test_in_pure_black_a_tint_becomes_dots_and_a_line_stays_clean(self):
        png = opened(SAMPLER.png(720, mode="black"))
        assert png.mode == "1"
        assert np.array(png)[5:145, 5:145].mean() == pytest.approx(0.75, abs=0.02)
        line = Artwork(50, 10, lambda page: page.lines([0, 5.13, 50, 5.13], Pen(1.1)))
        assert set(np.array(opened(line.png(mode="black"))).mean(1)) == {0, 1}


class TestWhenAPdfIsForAPress:
    def test_colours_are_separated_within_the_ink_limit_and_greys_stay_black(self):
        inks = inks_in(document(cmyk=True))
        assert {ink[0] for ink in inks} == {"g", "k"}
        assert {("g", 0.75), ("k", 0, 0.75, 1, 0.2)} <= inks
        assert max(sum(ink[1:]) for ink in inks) == pytest.approx(2.4, abs=0.002)

    def test_a_bleed_lies_round_the_trim_and_moves_nothing_within_it(self):
        page = (file := pikepdf.open(io.BytesIO(pdf := document(bleed=9)))).pages[0]
        assert list(page.MediaBox) == list(page.BleedBox) == [0, 0, 162, 108]
        assert list(page.TrimBox) == [9, 9, 153, 99]
        assert list(page.Annots[0].Rect) == [9, 89, 19, 99]
        assert unlike(rendered(pdf, 720, grey=False), rendered(document(), 720, grey=False)) < 0.001
        assert file.check_pdf_syntax() == []

    def test_pdfx_has_what_the_standard_asks_and_nothing_that_it_forbids(self):
        file = pikepdf.open(io.BytesIO(pdf := document(pdfx=True)))
        info, (intent,) = file.docinfo, file.Root.OutputIntents
        assert (file.pdf_version, len(file.trailer.ID), file.check_pdf_syntax()) == ("1.3", 2, [])
        assert (info.GTS_PDFXVersion, info.GTS_PDFXConformance) == ("PDF/X-1:2001", "PDF/X-1a:2001")
        assert (info.Title, info.Trapped) == ("Sampler", pikepdf.Name("/False"))
        assert info.CreationDate == info.ModDate
        assert (intent.S, intent.OutputConditionIdentifier) == ("/GTS_PDFX", "CGATS TR 001")
        assert list(file.pages[0].TrimBox) == [0, 0, 144, 90]
        assert b"DeviceCMYK" in pdf
        assert not [word for word in (b"RGB", b"/Annot", b"/Outlines", b"SMask") if word in pdf]
        assert "rg" not in {ink[0] for ink in inks_in(pdf)}


class TestWhenAColourIsNamed:
    def test_a_neutral_one_is_a_grey(self):
        assert (ink_of("#000000"), ink_of(" #FFF"), ink_of("#333333")) == (0, 1, 0.2)

    @pytest.mark.parametrize("text", ["red", "#12345", "", '#123456" onload="'])
    def test_anything_else_is_refused(self, text):
        with pytest.raises(RequestError, match="write it as #rrggbb"):
            ink_of(text)
