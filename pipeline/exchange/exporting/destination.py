"""Which files an export writes, and in which format."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.bank.storage import unwritable
from pipeline.errors import RequestError, option
from pipeline.exchange.exporting.card import CARD, may_replace
from pipeline.exchange.exporting.request import Export
from pipeline.formats.sets.format import Format, TextFormat
from pipeline.formats.writing import FILE_FORMATS

GZIP = ".gz"
_FORMAT_OF_SUFFIX = {
    **{f".{name}": name for name in ("sdm", "csv", "ipuz", "jsonl", "json", "opensudoku")},
    **{f".{name}": name for name in ("parquet", "npz", "sqlite")},
    ".ndjson": "jsonl",
    ".xml": "opensudoku",
    ".sqlite3": "sqlite",
    ".db": "sqlite",
    ".txt": "lines",
    "": "lines",
}


class Destination(NamedTuple):
    sets: dict[str, Path | None]
    """The file of each, with None for standard output; or its folder."""
    is_gzipped: bool = False
    folder: Path | None = None
    """Where each puzzle has a file of its own."""
    card: Path | None = None
    warnings: tuple[str, ...] = ()


def format_of(request: Export) -> str:
    out = request.out
    suffix = _without_gzip(out).suffix.lower() if out and not _is_folder(out) else ""
    if name := request.format or _FORMAT_OF_SUFFIX.get(suffix):
        return name
    raise RequestError(
        f"The ending {suffix} names no format. "
        f"Give {option('format')}, one of {', '.join(FILE_FORMATS)}."
    )


def destination_of(
    request: Export, form: Format, is_single: bool, excluded: Sequence[str]
) -> Destination:
    """`is_single` says that there is just one puzzle to write."""
    out = request.out
    if out is None:
        return _standard_output(request, form)
    is_gzipped = request.gzip or (out != _without_gzip(out) and not _is_folder(out))
    if is_gzipped and not isinstance(form, TextFormat):
        raise RequestError(
            f"gzip is for the text formats, and no program would open {form.name} in it. "
            f"Leave out {option('gzip')}, and any {GZIP} at the end of {option('out')}."
        )
    if form.name == "ipuz" and (request.split or not is_single or _is_folder(out)):
        return _file_for_each_puzzle(request, form, out, is_gzipped)
    destination = _file_for_each_set(request, form, out, is_gzipped)
    for path in filter(None, destination.sets.values()):
        if any(path.resolve() == Path(name).resolve() for name in excluded):
            raise RequestError(
                f"This export would overwrite {path}, which it excludes. "
                f"Choose another {option('out')}."
            )
    return destination


def _standard_output(request: Export, form: Format) -> Destination:
    if request.split:
        raise RequestError(
            f"{option('split')} writes a file for each set. "
            f"Give {option('out')}, a folder or a name."
        )
    if request.gzip or not isinstance(form, TextFormat):
        asked = option("gzip") if request.gzip else option("format", form.name)
        raise RequestError(f"{asked} writes a file that is not text. Name it with {option('out')}.")
    return Destination({"": None})


def _file_for_each_set(request: Export, form: Format, out: Path, is_gzipped: bool) -> Destination:
    ending = GZIP * is_gzipped
    if not request.split:
        if _is_folder(out):
            raise RequestError(f"{out} is a folder. Give {option('out')} a file's name.")
        keeps_its_name = out != _without_gzip(out) or (out.exists() and not out.is_file())
        return Destination({"": out if keeps_its_name else Path(f"{out}{ending}")}, is_gzipped)
    if out.suffix[1:2].isalpha() and not _is_folder(out):  # `sets-1.2` is a folder too.
        stem, suffix = _without_gzip(out).stem, _without_gzip(out).suffix + ending
        return Destination(
            {name: out.with_name(f"{stem}-{name}{suffix}") for name in request.split}, is_gzipped
        )
    sets: dict[str, Path | None] = {n: out / f"{n}{form.suffix}{ending}" for n in request.split}
    card, warnings = out / CARD if may_replace(out / CARD) else None, []
    if not card:
        warnings.append(
            f"{out / CARD} is yours, so no card was written, and `datasets` may misread the files. "
            "Move it away, or export to another folder."
        )
    if "validation" not in sets and os.path.lexists(
        older := out / f"validation{form.suffix}{ending}"
    ):
        warnings.append(f"{older} is older, and may share puzzles with the new sets. Delete it.")
    return Destination(sets, is_gzipped, card=card, warnings=tuple(warnings))


def _file_for_each_puzzle(
    request: Export, form: Format, out: Path, is_gzipped: bool
) -> Destination:
    if _without_gzip(out).suffix.lower() == form.suffix and not out.is_dir():
        raise RequestError(
            "An ipuz file holds one puzzle. "
            f"Give {option('out')} a folder, or add {option('count', 1)}."
        )
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise RequestError(f"{out} is already in use. Give {option('out')} a new or empty folder.")
    card = out / CARD if request.split else None
    return Destination({name: out / name for name in request.split or [""]}, is_gzipped, out, card)


def _without_gzip(out: Path) -> Path:
    return out.with_suffix("") if out.suffix.lower() == GZIP else out


def _is_folder(out: Path) -> bool:
    try:
        return out.is_dir()
    except OSError as error:
        raise unwritable(out, error) from None
