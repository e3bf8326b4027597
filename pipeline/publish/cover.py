"""A book's cover from start to end: lay the book out for its page count, then draw."""

from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import Any

from pipeline.bank.storage import checking, staging
from pipeline.config.book import BookFile
from pipeline.errors import RequestError, one_of, option
from pipeline.pages.canvas.images import load_image
from pipeline.pages.cover.contents import Cover
from pipeline.pages.cover.document import write_cover
from pipeline.pages.cover.palette import palette_of
from pipeline.pages.cover.patterns import PATTERNS
from pipeline.pages.cover.spine import title_size
from pipeline.pages.cover.spread import Spread, spine_width
from pipeline.pages.paper import INCH
from pipeline.pages.printers import KDP, LEAST_DPI, SHARP_DPI
from pipeline.pages.style import Style
from pipeline.pages.type.font_files import BLACK
from pipeline.pages.type.fonts import default_font, default_typeface
from pipeline.pages.type.metrics import Typeface
from pipeline.publish.choosing.workshop import Pool
from pipeline.publish.listing import is_listing
from pipeline.publish.printing import lay_out


@dataclass(frozen=True)
class Covered:
    file: Path
    cover: Cover
    warnings: list[str]

    def summary(self) -> dict[str, Any]:
        """Lengths are in inches."""
        cover, sheet = self.cover, self.cover.spread.sheet
        lengths = {"width": sheet.width, "height": sheet.height, "spine": cover.spread.spine_width}
        return {
            "file": str(self.file),
            "printer": cover.printer.name,
            "paper": cover.book.paper.name,
            "stock": cover.book.stock,
            "pages": cover.pages,
            **{name: round(length / INCH, 4) for name, length in lengths.items()},
            "warnings": self.warnings,
        }


def print_cover(plan: BookFile, out: Path, pool: Pool) -> Covered:
    """With no printer named, it has KDP's measures."""
    _check_destination(out)
    keys = plan.cover
    palette = palette_of(keys.colours, plan.title)
    pattern = one_of("pattern for a cover", keys.pattern, PATTERNS)
    artwork = load_image(Path(keys.artwork), palette.background) if keys.artwork else None
    logo = load_image(Path(plan.logo)) if plan.logo else None
    book, pagination, _ = lay_out(plan, pool=pool)
    pages, printer = len(pagination.pages), book.style.printer or KDP
    spread = Spread(book.paper, keys.spine or spine_width(printer, pages, book.stock))
    cover = Cover(
        book,
        pages,
        printer,
        spread,
        _with_heavy_bold(book.style),
        palette,
        pattern=pattern,
        blurb=keys.blurb,
        features=keys.features,
        artwork=artwork,
        logo=logo,
        lettering=keys.lettering,
        sample=keys.sample,
    )
    warnings = _check_resolution(cover, keys.artwork)
    if not title_size(cover):
        warnings.append(
            f"The spine of {pages} pages is too narrow for the title, and is left bare."
        )
    with staging(out) as folder, (folder / out.name).open("wb") as file:
        write_cover(file, cover)
    return Covered(out, cover, warnings)


def _with_heavy_bold(style: Style) -> Style:
    bold = (style.heading_typeface or style.typeface).bold
    bold = default_font(BLACK) if bold is default_typeface().bold else bold
    return replace(style, typeface=Typeface(style.typeface.regular, bold))


def _check_destination(out: Path) -> None:
    if out.suffix.lower() != ".pdf":
        raise RequestError(f"{option('out')} must end in .pdf, and {out} does not.")
    with checking(out):
        if out.exists() and (listing := out.with_suffix(".csv")).exists() and is_listing(listing):
            raise RequestError(
                f"{out} holds a book's pages. Give its cover another {option('out')}."
            )


def _check_resolution(cover: Cover, path: str | None) -> list[str]:
    """Refuse a picture that would look blurred, and warn of one that is only a little soft."""
    if not (artwork := cover.artwork):
        return []
    box = cover.artwork_box
    if (dpi := round(artwork.dpi(box, cover=True))) >= SHARP_DPI:
        return []
    part = "the whole cover" if box == cover.spread.sheet else "the front"
    width, height = (ceil(side / INCH * SHARP_DPI) for side in (box.width, box.height))
    message = (
        f"The artwork {path} has {artwork.width} by {artwork.height} pixels, a resolution of {dpi} "
        f"dpi on {part}. Printers ask for {SHARP_DPI} dpi: use one of {width} by {height} or more."
    )
    if dpi < LEAST_DPI:
        raise RequestError(message)
    return [message]
