"""Writing a bank's puzzles for other tools, as a stream. A file appears only once it is whole."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import TextIO

import pyarrow.compute as pc

from pipeline.bank import Bank
from pipeline.bank.filters import GradeRanges
from pipeline.bank.storage import refuse_a_bank_s_own, staging, unwritable
from pipeline.errors import RequestError, option
from pipeline.formats.writer import BankRow, Writer
from pipeline.formats.writing import WRITERS
from pipeline.grading.bands import even_shares
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.text.terminal import output_errors, standard_output

_FORMAT_OF_SUFFIX = {
    ".sdm": "sdm",
    ".csv": "csv",
    ".ipuz": "ipuz",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".opensudoku": "opensudoku",
    ".xml": "opensudoku",
    ".txt": "lines",
    "": "lines",
}
_ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Export:
    bank: Bank
    out: Path | None = None
    """None for standard output."""
    format: str | None = None
    bands: tuple[str, ...] = ()
    ranges: GradeRanges = field(default_factory=GradeRanges)
    count: int | None = None
    symbols: Symbols = STANDARD
    split: dict[str, int] | None = None
    """For each set, the fingerprint at which it ends."""


@dataclass(frozen=True)
class Exported:
    format: str
    files: dict[str, int]
    """Rows in each."""
    bands: dict[str, int]
    missing: dict[str, int]
    """How far the bank fell short of the count, by band; "any" if none was named."""


def parse_split(text: str) -> dict[str, int]:
    """Shares such as 90,5,5, as ranges of the 64-bit fingerprint."""
    words = re.split(r"[,;:/\s]+", text.replace("%", "").strip())
    is_numeric = all(re.fullmatch(r"\d{1,3}(\.\d{1,6})?|\.\d{1,6}", w, re.ASCII) for w in words)
    shares = [Fraction(word) for word in words] if is_numeric else []
    if len(shares) not in (2, 3) or sum(shares) not in (1, 10, 100):
        raise RequestError(
            f"{option('split')} takes the shares of train, validation and test, or of train and "
            "test, "
            f"adding up to 100, such as 90,5,5; not {text[:40]!r}."
        )
    names = ("train", "validation", "test") if len(shares) == 3 else ("train", "test")
    ends = (int(end / sum(shares) * 2**64) for end in accumulate(shares))
    return dict(zip(names, ends, strict=True))


def export(request: Export) -> Exported:
    writer = WRITERS[_format(request)](request.bank.variant, request.symbols)
    bands: Counter[str] = Counter()
    rows = _chosen_rows(request, writer, bands)
    first = list(islice(rows, 2))
    if not first:
        raise RequestError(
            f"No puzzle in {request.bank.path} qualifies, so nothing was written. "
            "`pipeline stats` shows what the bank holds."
        )
    out, rows = request.out, chain(first, rows)
    if writer.name == "ipuz" and out and (request.split or len(first) > 1 or _is_folder(out)):
        files = _write_folder(request, writer, rows, out)
    else:
        files = _write_files(request, writer, rows)
    wanted = _quotas(request) if request.count else {}
    found = bands if request.bands else {"any": bands.total()}
    missing = {band: int(n) - found[band] for band, n in wanted.items() if found[band] < n}
    return Exported(writer.name, files, dict(bands), missing)


def _format(request: Export) -> str:
    suffix = request.out.suffix.lower() if request.out and not _is_folder(request.out) else ""
    if name := request.format or _FORMAT_OF_SUFFIX.get(suffix):
        return name
    raise RequestError(
        f"The ending {suffix} names no format. "
        f"Give {option('format')}, one of {', '.join(WRITERS)}."
    )


def _is_folder(out: Path) -> bool:
    try:
        return out.is_dir()
    except OSError as error:
        raise unwritable(out, error) from None


def _quotas(request: Export) -> dict[str, float]:
    """A count is split evenly over the bands named, the easiest taking any rest."""
    bands = request.bands or ("any",)
    if request.count is None:
        return dict.fromkeys(bands, math.inf)
    return dict(even_shares(request.count, bands))


def _chosen_rows(request: Export, writer: Writer, bands: Counter[str]) -> Iterator[BankRow]:
    """The first rows that qualify, in the bank's order."""
    needed = ("difficulty", "rating", "rating_exact", "effort", "fingerprint")
    columns = list(dict.fromkeys((*writer.columns, *needed))) if writer.columns else None
    left = _quotas(request)
    for batch in request.bank.batches(columns):
        if request.bands:
            batch = batch.filter(pc.field("difficulty").isin([b for b in left if left[b]]))
        if request.ranges.given():
            batch = batch.filter(request.ranges.condition())
        for start in range(0, len(batch), _ROWS_AT_ONCE):
            for row in batch.slice(start, _ROWS_AT_ONCE).to_pylist():
                band = row["difficulty"] if request.bands else "any"
                if left[band]:
                    left[band] -= 1
                    bands[row["difficulty"] or "ungraded"] += 1
                    yield row
            if not any(left.values()):
                return


def _set_of(row: BankRow, split: dict[str, int] | None) -> int:
    return bisect_right(list(split.values()), int(row["fingerprint"][:16], 16)) if split else 0


def _write_files(request: Export, writer: Writer, rows: Iterable[BankRow]) -> dict[str, int]:
    paths = _paths(request, writer)
    counts = [0] * len(paths)
    with ExitStack() as placing, ExitStack() as closing:
        streams: list[TextIO] = []
        for path in paths:
            if path is None:
                streams.append(closing.enter_context(standard_output()))
            else:
                staged = placing.enter_context(_staged(path))
                streams.append(
                    closing.enter_context(staged.open("w", encoding="utf-8", newline=""))
                )
            streams[-1].write(writer.head)
        for row in rows:
            place = _set_of(row, request.split)
            streams[place].write(writer.line(row) + "\n")
            counts[place] += 1
        for stream in streams:
            stream.write(writer.foot)
            stream.flush()
    return {str(path or "-"): count for path, count in zip(paths, counts, strict=True)}


def _paths(request: Export, writer: Writer) -> list[Path | None]:
    out = request.out
    if not request.split:
        if out and _is_folder(out):
            raise RequestError(f"{out} is a folder. Give {option('out')} a file's name.")
        return [out]
    if out is None:
        raise RequestError(
            f"{option('split')} writes a file for each set. "
            f"Give {option('out')}, a folder or a name."
        )
    if _is_folder(out) or not out.suffix:
        return [out / f"{name}{writer.suffix}" for name in request.split]
    return [out.with_stem(f"{out.stem}-{name}") for name in request.split]


def _write_folder(
    request: Export, writer: Writer, rows: Iterable[BankRow], out: Path
) -> dict[str, int]:
    """A file for each puzzle, numbered in order."""
    if out.suffix.lower() == writer.suffix and not out.is_dir():
        raise RequestError(
            "An ipuz file holds one puzzle. "
            f"Give {option('out')} a folder, or add {option('count', 1)}."
        )
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise RequestError(f"{out} is already in use. Give {option('out')} a new or empty folder.")
    sets = list(request.split or [""])
    counts = dict.fromkeys(sets, 0)
    digits = len(str(len(request.bank)))
    with _staged(out) as staged:
        for name in sets:
            (staged / name).mkdir(parents=True)
        for row in rows:
            name = sets[_set_of(row, request.split)]
            counts[name] += 1
            path = staged / name / f"{counts[name]:0{digits}}{writer.suffix}"
            path.write_text(writer.line(row) + "\n", encoding="utf-8")
    return {str(out / name): count for name, count in counts.items()}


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
