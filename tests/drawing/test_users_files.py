import io
import zlib

import fontpkg
import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageCms
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from pipeline.drawing.canvas import inserts
from pipeline.drawing.canvas.artwork import Artwork
from pipeline.drawing.canvas.geometry import Box
from pipeline.drawing.canvas.images import load_image
from pipeline.drawing.canvas.inks import ink_of
from pipeline.drawing.canvas.inserts import load_pages
from pipeline.drawing.canvas.pdf import Pdf
from pipeline.drawing.canvas.raster import rendered
from pipeline.errors import RequestError
from support.printed import pages_of, words_on

BOX = Box(0, 0, 100, 100)
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
FLAG = Image.fromarray(np.uint8([[RED] * 32 + [BLUE] * 32] * 32))


def colours_at(pdf, *points):
    page = rendered(pdf, 100, grey=False).convert("RGB")
    return [pytest.approx(page.getpixel(point), abs=6) for point in points]


def saved(picture, path, **options):
    picture.save(path, **options)
    return path


def showing(image, cover=False, **options):
    return Artwork(100, 100, lambda page: page.image(image, BOX, cover)).pdf(**options)


class TestWhenAUserBringsAPicture:
    @pytest.mark.parametrize(
        ("name", "mode"),
        [("a.png", "RGB"), ("a.png", "P"), ("a.jpg", "RGB"), ("a.gif", "P"), ("a.tif", "RGBA")],
    )
    def test_it_fits_its_box_or_covers_it(self, tmp_path, name, mode):
        image = load_image(saved(FLAG.convert(mode), tmp_path / name))
        points = (20, 10), (20, 50), (80, 50)
        assert colours_at(showing(image), *points) == [WHITE, RED, BLUE]
        assert colours_at(showing(image, cover=True), *points) == [RED, RED, BLUE]
        assert (image.dpi(BOX), image.dpi(BOX, cover=True)) == pytest.approx((46.08, 23.04))

    def test_a_photograph_taken_sideways_stands_upright(self, tmp_path):
        (exif := Image.Exif())[0x112] = 6
        image = load_image(saved(FLAG, tmp_path / "a.jpg", exif=exif))
        assert (image.width, image.height) == (32, 64)
        assert colours_at(showing(image), (50, 20), (50, 80)) == [RED, BLUE]

    def test_a_jpeg_is_stored_once_and_as_it_is_but_for_its_metadata(self, tmp_path):
        (exif := Image.Exif())[0x13B] = "Its photographer"
        path = saved(FLAG, tmp_path / "a.jpg", exif=exif, comment="A remark", quality=40)
        image = load_image(path)
        pdf = Artwork(100, 100, lambda page: [page.image(image, BOX) for _ in range(3)]).pdf()
        assert pdf.count(path.read_bytes().rpartition(b"\xff\xda")[2]) == 1
        assert b"photographer" not in pdf
        assert b"remark" not in pdf

    def test_what_is_transparent_takes_the_background(self, tmp_path):
        path = saved(Image.new("RGBA", (8, 8), (255, 0, 0, 128)), tmp_path / "a.png")
        pdf = showing(load_image(path, ink_of("#0000ff")))
        assert colours_at(pdf, (50, 50)) == [(128, 0, 127)]
        assert b"SMask" not in pdf

    def test_sixteen_bits_keep_their_greys(self, tmp_path):
        deep = Image.fromarray(np.uint16([[0x4040, 0x1234]]))
        image = load_image(saved(deep, tmp_path / "a.png", transparency=0x1234))
        assert np.array(image.pixels).tolist() == [[64, 255]]

    def test_a_cmyk_jpeg_is_not_a_negative_and_an_rgb_one_is_separated(self, tmp_path):
        for picture in (FLAG.convert("CMYK"), FLAG):
            pdf = showing(load_image(saved(picture, tmp_path / "a.jpg")), cmyk=True)
            red, green, blue = rendered(pdf, 100, grey=False).getpixel((20, 50))[:3]
            assert b"RGB" not in pdf
            assert red > 220 > 60 > max(green, blue)

    def test_a_colour_profile_is_followed(self, tmp_path):
        srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        swapped = srgb.replace(b"rXYZ", b"_XYZ").replace(b"bXYZ", b"rXYZ").replace(b"_XYZ", b"bXYZ")
        renamed = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
        image = load_image(saved(FLAG, tmp_path / "a.png", icc_profile=renamed))
        assert colours_at(showing(image), (20, 50)) == [BLUE]

    def test_it_is_black_ink_alone_if_it_is_grey_or_asked_to_be(self, tmp_path):
        grey = saved(FLAG.convert("L").convert("RGB"), tmp_path / "grey.png")
        for image in (load_image(grey), load_image(saved(FLAG, tmp_path / "a.jpg"), grey=True)):
            pdf = showing(image, cmyk=True)
            assert colours_at(pdf, (20, 50)) == [(76, 76, 76)]
            assert b"DeviceGray" in pdf

    @pytest.mark.parametrize("name", ["a.png", "a.jpg"])
    @pytest.mark.parametrize(
        ("share", "cause"), [(0, "empty"), (0.02, "damaged"), (0.7, "damaged")]
    )
    def test_a_cut_file_is_refused(self, tmp_path, name, share, cause):
        data = saved(Image.radial_gradient("L"), path := tmp_path / name).read_bytes()
        path.write_bytes(data[: int(len(data) * share)])
        with pytest.raises(RequestError, match=f"{name} is {cause}"):
            load_image(path)

    @pytest.mark.parametrize("side", [9_500, 60_000])
    def test_too_many_pixels_are_refused_unread(self, tmp_path, side):
        data = saved(FLAG, path := tmp_path / "a.png").read_bytes()
        header = b"IHDR" + side.to_bytes(4) * 2 + data[24:29]
        path.write_bytes(data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:])
        with pytest.raises(RequestError, match="over 80,000,000 pixels"):
            load_image(path)

    def test_a_huge_file_and_a_missing_one_are_refused(self, tmp_path):
        with pytest.raises(RequestError, match="There is no file"):
            load_image(tmp_path / "a.png")
        with (tmp_path / "a.png").open("wb") as file:
            file.truncate(200_000_001)
        with pytest.raises(RequestError, match="the most is 200 MB"):
            load_image(tmp_path / "a.png")


@pytest.fixture(scope="module")
def embedded():
    pdfmetrics.registerFont(ttfonts.TTFont("Embedded", fontpkg.path("Roboto")))
    return "Embedded"


@pytest.fixture
def foreword(tmp_path, embedded):
    """Makes a PDF of two pages, each with a word, a link, and red in its top left quarter."""

    def make(more=lambda canvas: None, font=embedded, edit=lambda pdf: None, **saving):
        canvas = Canvas(file := io.BytesIO(), (200, 200), initialFontName=font)
        canvas.setAuthor("Its author")
        for word in ("Foreword", "Thanks"):
            canvas.drawString(110, 20, word)
            canvas.linkURL("https://example.org", (0, 0, 50, 50))
            canvas.setFillColorRGB(1, 0, 0)
            more(canvas)
            canvas.rect(0, 100, 100, 100, stroke=0, fill=1)
            canvas.showPage()
        canvas.save()
        with pikepdf.open(file) as pdf:
            edit(pdf)
            pdf.save(tmp_path / "foreword.pdf", **saving)
        return tmp_path / "foreword.pdf"

    return make


def bound(pages, **options):
    pdf = Pdf(file := io.BytesIO(), 100, 100, bare=True, **options)
    for insert in pages:
        insert.draw(page := pdf.new_page(), BOX)
        pdf.add_page(page)
    pdf.finish("A book")
    assert pikepdf.open(file).check_pdf_syntax() == []
    return file.getvalue()


class TestWhenAUserBringsAPdf:
    def test_its_pages_are_scaled_with_their_text_and_share_one_font(self, foreword):
        pdf = bound(load_pages(foreword(object_stream_mode=pikepdf.ObjectStreamMode.generate)))
        assert list(map(words_on, pages_of(pdf))) == ["Foreword", "Thanks"]
        assert colours_at(pdf, (45, 45), (55, 45)) == [RED, WHITE]
        assert pdf.count(b"/FontFile2") == 1

    def test_a_page_is_turned_and_cropped_as_a_reader_shows_it(self, foreword):
        def edit(pdf):
            pdf.pages[0].Rotate, pdf.pages[0].CropBox = 90, [50, 0, 150, 200]

        first = load_pages(foreword(edit=edit))[0]
        assert (first.width, first.height) == (200, 100)
        assert colours_at(bound([first]), (75, 20), (75, 30), (75, 55)) == [WHITE, RED, WHITE]

    def test_no_script_link_or_metadata_comes_along(self, foreword):
        def edit(pdf):
            script = pdf.make_indirect({"/S": pikepdf.Name.JavaScript, "/JS": "app.alert(1)"})
            pdf.Root.OpenAction, pdf.pages[0].AA = script, {"/O": script}
            font = next(iter(pdf.pages[0].Resources.Font.values()))
            font.Metadata, font.Back, font.Act = pdf.make_stream(b"<x/>"), pdf.pages[1].obj, script

        pdf = bound(load_pages(foreword(edit=edit), for_printer=True))
        unwanted = b"alert", b"example.org", b"/Annot", b"Its author", b"/Metadata", b"/Info"
        assert [word for word in unwanted if word in pdf] == []

    def test_only_a_printer_needs_its_fonts_embedded(self, foreword):
        path = foreword(font="Helvetica")
        assert len(load_pages(path)) == 2
        with pytest.raises(RequestError, match=r"Page 1 .* the font Helvetica without embedding"):
            load_pages(path, for_printer=True)

    def test_a_font_that_a_page_lists_but_does_not_use_is_left_behind(self, foreword):
        def edit(pdf):
            unused = {"/Subtype": pikepdf.Name.Type1, "/BaseFont": pikepdf.Name.Courier}
            pdf.pages[0].Resources.Font.Unused = pdf.make_indirect(unused)

        assert b"Courier" not in bound(load_pages(foreword(edit=edit), for_printer=True))

    def test_a_form_without_resources_keeps_those_of_its_page(self, foreword):
        def edit(pdf):
            page = pdf.pages[0]
            form = pdf.make_stream(page.Contents.read_bytes(), BBox=page.MediaBox)
            form.Subtype = pikepdf.Name.Form
            page.Resources.XObject, page.Contents = {"/Whole": form}, pdf.make_stream(b"/Whole Do")

        assert b"/FontFile2" in bound(load_pages(foreword(edit=edit))[:1])

    def test_a_nul_after_a_name_is_a_space(self, foreword):
        data = (path := foreword()).read_bytes()
        path.write_bytes(data.replace(b"/FontFile2 ", b"/FontFile2\0"))
        assert b"/FontFile2 " in bound(load_pages(path, for_printer=True))

    def test_hidden_layers_make_its_pages_pictures(self, foreword):
        def edit(pdf):
            layer = pdf.make_indirect({"/Type": pikepdf.Name.OCG, "/Name": "Notes"})
            pdf.Root.OCProperties = {"/OCGs": [layer], "/D": pdf.make_indirect({"/OFF": [layer]})}

        assert load_pages(foreword(edit=edit))[0].is_flattened

    def test_for_pdfx_an_inline_stencil_is_drawn_in_its_separated_ink(self, foreword):
        def edit(pdf):
            stencil = b"BI /W 8 /H 1 /IM true /BPC 1 ID \x0f EI"
            pdf.pages[0].Contents = pdf.make_stream(b".2 .2 .2 rg 200 0 0 200 0 0 cm " + stencil)

        first = load_pages(foreword(edit=edit), pdfx=True)[0]
        assert not first.is_flattened
        assert colours_at(bound([first], pdfx=True), (20, 50), (80, 50)) == [(51, 51, 51), WHITE]

    def test_for_pdfx_its_inks_are_separated_and_its_text_stays_text(self, foreword):
        page = pages_of(bound(load_pages(foreword(), pdfx=True), pdfx=True))[0]
        assert words_on(page) == "Foreword"
        assert page.rects[0]["non_stroking_color"] == (0, 1, 1, 0)

    def test_what_a_printer_cannot_take_is_flattened(self, foreword, monkeypatch):
        monkeypatch.setattr(inserts, "_FLAT_PIXELS", 40_000)
        path = foreword(lambda canvas: canvas.setFillAlpha(0.5))
        assert not load_pages(path)[0].is_flattened
        pdf = bound(load_pages(path, for_printer=True))
        assert colours_at(pdf, (25, 25)) == [(255, 128, 128)]
        assert b"/ca" not in pdf
        path = foreword(lambda canvas: canvas.drawImage(ImageReader(FLAG), 0, 0))
        assert not load_pages(path, for_printer=True)[0].is_flattened
        assert b"RGB" not in bound(load_pages(path, pdfx=True), pdfx=True)

    @pytest.mark.parametrize("password", ["", "secret"])
    def test_an_encrypted_one_is_refused(self, foreword, password):
        with pytest.raises(RequestError, match="is encrypted"):
            load_pages(foreword(encryption=pikepdf.Encryption(owner="owner", user=password)))

    @pytest.mark.parametrize(("count", "cause"), [(0, "has no pages"), (1001, "the most is 1,000")])
    def test_one_with_no_pages_or_too_many_is_refused(self, tmp_path, count, cause):
        with pikepdf.new() as pdf:
            for _ in range(count):
                pdf.add_blank_page()
            pdf.save(tmp_path / "a.pdf")
        with pytest.raises(RequestError, match=cause):
            load_pages(tmp_path / "a.pdf")

    def test_one_that_unpacks_to_too_much_is_refused(self, foreword, monkeypatch):
        monkeypatch.setattr(inserts, "_MOST_UNPACKED", 5_000)
        with pytest.raises(RequestError, match="too large: it unpacks"):
            load_pages(foreword())

    def test_a_damaged_one_is_refused(self, foreword):
        data = (path := foreword()).read_bytes()
        font = data.index(b"stream", data.index(b"/Length1")) + 500
        for damaged in (b"Not a PDF", data[:-900], data[:font] + bytes(200) + data[font + 200 :]):
            path.write_bytes(damaged)
            with pytest.raises(RequestError, match="is damaged, or is not a PDF"):
                load_pages(path)
