"""`pipeline print`."""

import json
from pathlib import Path
from typing import Any

import click

from pipeline.cli.excluding import with_lists_excluded
from pipeline.cli.printing import page_options, those_given
from pipeline.cli.running import json_option, local_pool
from pipeline.errors import RequestError, as_flag

_CHOOSING = {
    "difficulty": "--difficulty",
    "rating": "--rating",
    "effort": "--effort",
    "count": "--count",
    "ids": "--id",
    "lesson": "--lesson",
}
_FOR_PAGES = (
    "paper",
    "per_page",
    "large_print",
    "kdp",
    "printer",
    "title",
    "margins",
    "design",
    "stock",
    "lesson",
)


@click.command("print")
@click.argument(
    "sources",
    metavar="BANK... | BOOK.toml",
    nargs=-1,
    required=True,
    type=click.Path(),
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="The file to write: .pdf for pages, .svg or .png for single pictures. "
    "With --width, any of them for bare grids.",
)
@click.option("--difficulty", metavar="BANDS", help="Only these bands, such as easy,hard.")
@click.option("--rating", metavar="RANGE", help="Only these ratings, such as 2.0-3.4.")
@click.option("--effort", metavar="RANGE", help="Only these efforts, such as 400-600.")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="So many puzzles, split evenly over the bands.  [default: all]",
)
@click.option(
    "--id",
    "ids",
    multiple=True,
    metavar="ID",
    help="The puzzle whose id starts so. "
    "Repeat it, or separate ids with commas; they keep that order.",
)
@click.option(
    "--lesson",
    metavar="TECHNIQUE",
    help="Make a worksheet: this technique's lesson on top, and puzzles that need it.",
)
@page_options
@click.option(
    "--pixels",
    type=click.IntRange(100, 8000),
    metavar="N",
    help="The width of a picture.  [default: 1200; more for a wide board]",
)
@click.option(
    "--width",
    metavar="MM",
    help="Make bare grids for a press, so many millimetres wide: pure black, and with no font.",
)
@click.option(
    "--dpi",
    type=click.IntRange(72, 2400),
    metavar="N",
    help="The resolution of a bare grid's PNG.  [default: 600]",
)
@click.option(
    "--rules/--no-rules",
    default=None,
    help="Write a variant's rules beneath a bare grid.  [default: those that no mark shows]",
)
@click.option(
    "--force",
    is_flag=True,
    help="Choose the puzzles afresh, and replace files that this command did not write.",
)
@json_option
def print_command(
    sources: tuple[str, ...], out: Path, force: bool, as_json: bool, **options: Any
) -> None:
    """Lay out puzzles as a PDF, a whole book, or SVG and PNG pictures.

    From banks, it prints the chosen puzzles, easiest first, and then their solutions. From a book
    file, it makes a finished interior; options replace the file's settings. A CSV beside the output
    holds each puzzle, so printing to the same --out again gives the same puzzles.

    \b
    pipeline print banks/9x9 --count 60 --out week.pdf
    pipeline print book.toml --out book.pdf
    pipeline print banks/9x9 --difficulty hard --count 1 --out today.svg
    pipeline print banks/9x9 --count 1 --width 80 --out today.pdf
    """
    from pipeline.config.book import loose_puzzles, read_book, with_options
    from pipeline.config.calendar import DEFAULT_DPI, width_of
    from pipeline.publishing.pictures import for_a_press, for_a_screen, print_pictures
    from pipeline.publishing.printing import print_pdf

    format = _format_of(out, options)
    pixels, width, dpi, rules = map(options.pop, ("pixels", "width", "dpi", "rules"))
    sources, options["exclude"] = with_lists_excluded(sources, options["exclude"])
    options["ids"] = tuple(",".join(options["ids"]).split(",")) if options["ids"] else ()
    given = those_given(options)
    choice = {key: given.pop(key) for key in _CHOOSING if key in given}
    is_book = _is_book(sources, choice)
    if not is_book:
        choice["order"] = given.pop("order", None if "ids" in choice else "rating")
        choice["require"] = choice.get("lesson")
    plan = with_options(
        read_book(Path(sources[0])) if is_book else loose_puzzles(sources, choice), given
    )
    if width is not None:
        paint = for_a_press(plan, format, width_of(width), dpi or DEFAULT_DPI, rules)
        printout = print_pictures(plan, out, paint, local_pool, force)
    elif format != "pdf":
        printout = print_pictures(plan, out, for_a_screen(plan, format, pixels), local_pool, force)
    else:
        printout = print_pdf(plan, out, local_pool, force)
    summary = printout.summary()
    click.echo(json.dumps(summary) if as_json else _in_words(summary))


def _is_book(sources: tuple[str, ...], choice: dict[str, Any]) -> bool:
    if not any(source.lower().endswith(".toml") for source in sources):
        return False
    if len(sources) > 1:
        raise RequestError("Give one book file, or banks. A book names its banks in its sections.")
    if choice:
        key = next(iter(choice))
        raise RequestError(
            f"A book chooses its own puzzles: drop {_CHOOSING[key]}, and set `{key}` in a section."
        )
    return True


def _format_of(out: Path, options: dict[str, Any]) -> str:
    """Refuses the options that are for another kind of output."""
    format, is_bare = out.suffix.lower()[1:], options["width"] is not None
    if format not in ("pdf", "svg", "png"):
        raise RequestError(f"--out must end in .pdf, .svg or .png, and {out} does not.")
    if options["pixels"] and is_bare:
        raise RequestError("--pixels and --width both set the size: drop one, or use --dpi.")
    if options["pixels"] and format == "pdf":
        raise RequestError("--pixels is for pictures: drop it, or end --out in .png or .svg.")
    if options["dpi"] and not (is_bare and format == "png"):
        raise RequestError("--dpi is for a bare grid as a PNG: drop it, or give --width and .png.")
    if options["rules"] is not None and not is_bare:
        raise RequestError("--rules and --no-rules are for bare grids: add --width, or drop it.")
    if (is_bare or format != "pdf") and (keys := [key for key in _FOR_PAGES if options[key]]):
        way = "drop --width" if is_bare else "end --out in .pdf"
        raise RequestError(f"{as_flag(keys[0], None)} is for pages: drop it, or {way}.")
    return format


def _in_words(summary: dict[str, Any]) -> str:
    files, puzzles, pages = summary["files"], summary["puzzles"], summary["pages"]
    written = " and ".join(files) if len(files) <= 2 else f"{files[0]} to {files[-1]}"
    bands = ", ".join(f"{count:,} {band}" for band, count in summary["bands"].items())
    extent = f" on {pages:,} page{'s' * (pages > 1)}" if pages else ""
    lines = [f"Wrote {written}: {puzzles:,} puzzle{'s' * (puzzles > 1)} ({bands}){extent}."]
    if summary["earlier"]:
        lines.append(_changes_in_words(summary))
    lines += (f"Removed {file}" for file in summary["removed"])
    lines.append(f"{summary['csv']} is their record. Keep it, to print them again or to --exclude.")
    return "\n".join(lines)


def _changes_in_words(summary: dict[str, Any]) -> str:
    earlier, added, retired = summary["earlier"], len(summary["added"]), len(summary["retired"])
    if added or retired or summary["renumbered"]:
        return (
            f"Compared with {earlier}: {summary['kept']:,} kept ({summary['renumbered']:,} under "
            f"new numbers), {added:,} added, and {retired:,} retired but still on record."
        )
    if Path(earlier) == Path(summary["csv"]):
        return f"They are the same as before, since {earlier} lists them. --force chooses afresh."
    return (
        f"They are those of {earlier}. For a new volume, give --exclude {earlier} and a new --out."
    )
