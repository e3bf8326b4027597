"""A page of a PDF as pixels."""

import pypdfium2
from PIL import Image, ImageChops, ImageFilter


def rendered(pdf: bytes, pixels: int, *, grey: bool, page: int = 0) -> Image.Image:
    """A page of the PDF as a picture that is `pixels` wide."""
    with pypdfium2.PdfDocument(pdf) as document:
        shown = document[page]
        shown.set_cropbox(*shown.get_trimbox())
        shown = document[page]
        # PDFium rounds the size up, so aim just under it.
        scale = (pixels - 0.01) / shown.get_width()
        bitmap = shown.render(scale=scale, grayscale=grey, draw_annots=False)
        picture: Image.Image = bitmap.to_pil().copy()
    return picture


def in_black(pdf: bytes, pixels: int) -> Image.Image:
    """The first page with one bit to a pixel. Edges are cut clean, and grey areas become dots."""
    greys = rendered(pdf, pixels, grey=True)
    # An edge's grey is a pixel wide, so it is lost when the greys are shrunk and grown again.
    areas = greys.point(lambda level: 255 if 0 < level < 255 else 0)
    areas = areas.filter(ImageFilter.BoxBlur(1)).point(lambda level: 255 if level == 255 else 0)
    areas = areas.filter(ImageFilter.BoxBlur(1)).point(lambda level: 255 if level > 0 else 0)
    cut = greys.point(lambda level: 255 if level >= 128 else 0)
    return ImageChops.composite(greys, cut, areas).convert("1")
