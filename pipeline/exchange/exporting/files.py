"""Writing rows into their sets' files. A file appears only once it is whole and on the disk."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from gzip import GzipFile
from itertools import count
from pathlib import Path
from typing import TextIO

import pyarrow as pa

from pipeline.bank.storage import refuse_a_bank_s_own, staging, unwritable
from pipeline.exchange.exporting.card import CARD, Tally, write_card
from pipeline.exchange.exporting.destination import GZIP, Destination
from pipeline.exchange.exporting.request import Export, Rows
from pipeline.exchange.exporting.splitting import by_set
from pipeline.formats.sets.format import Add, BinaryFormat, Format, TextFormat
from pipeline.sudoku.variant import Variant
from pipeline.text.terminal import output_errors, standard_output

_GZIP_LEVEL = 6  # As gzip's own; Python's default of 9 is far slower, for little.


def write(request: Export, form: Format, destination: Destination, rows: Iterable[Rows]) -> Tally:
    tally = Tally()
    with ExitStack() as placing:
        staged: dict[str, Path | None] = {}
        if destination.folder:
            folder = placing.enter_context(_staged(destination.folder))
            card = destination.card and folder / CARD
            digits = len(str(sum(map(len, request.banks)) * (1 + request.augment)))
            opened = {
                name: _file_for_each_puzzle(form, folder / name, digits, destination.is_gzipped)
                for name in destination.sets
            }
        else:
            # The first to be staged is the last to be placed, so a new card means a whole set.
            card = destination.card and placing.enter_context(_staged(destination.card))
            for name, path in destination.sets.items():
                staged[name] = path and placing.enter_context(_staged(path))
            opened = {name: _file(form, staged[name], destination.is_gzipped) for name in staged}
        with ExitStack() as closing:
            adds = {name: closing.enter_context(file) for name, file in opened.items()}
            for variant, table in rows:
                for name, share in by_set(table, request.split):
                    adds[name](variant, share)
                    tally.add(name, variant, share)
        if card:
            checksum = _checksum(filter(None, staged.values()))
            write_card(card, request, form, destination.sets, tally, checksum)
    return tally


def _checksum(files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in filter(Path.is_file, files):
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:16]


@contextmanager
def _file(form: Format, path: Path | None, is_gzipped: bool) -> Iterator[Add]:
    if isinstance(form, TextFormat):
        with (
            _text(path, is_gzipped) if path else standard_output() as text,
            form.writing(text) as add,
        ):
            yield add
    else:
        assert isinstance(form, BinaryFormat)
        assert path
        with form.writing(path) as add:
            yield add


@contextmanager
def _file_for_each_puzzle(
    form: Format, folder: Path, digits: int, is_gzipped: bool
) -> Iterator[Add]:
    """Numbered in order."""
    assert isinstance(form, TextFormat)
    folder.mkdir(parents=True)
    numbers, ending = count(1), form.suffix + GZIP * is_gzipped

    def add(variant: Variant, rows: pa.Table) -> None:
        for line in form.lines(variant, rows):
            with _text(folder / f"{next(numbers):0{digits}}{ending}", is_gzipped) as text:
                text.write(line + "\n")

    yield add


@contextmanager
def _text(path: Path, is_gzipped: bool) -> Iterator[TextIO]:
    with path.open("wb") as file:
        # With no name or time in it, the same export gives the same bytes.
        packed = GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) if is_gzipped else file
        with io.TextIOWrapper(packed, encoding="utf-8", newline="") as text:
            yield text


@contextmanager
def _staged(out: Path) -> Iterator[Path]:
    """A place to write that takes the place of `out` if all goes well."""
    try:
        is_device = out.exists() and not (out.is_file() or out.is_dir())
        refuse_a_bank_s_own(out)
        target = out.resolve()
    except OSError as error:
        raise unwritable(out, error) from None
    if is_device:
        with output_errors(str(out)):
            yield out
    else:
        with staging(target) as folder:
            yield folder / target.name
