"""Bringing a bank's volumes of pages, statistics and report up to date with its rows."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import pyarrow as pa

from pipeline.bank import Bank
from pipeline.bank.manifest import Volume
from pipeline.bank.stats import band_rows, bank_stats
from pipeline.bank.storage import PAGES, REPORT, STATS
from pipeline.bank.writer import BankWriter
from pipeline.execution.coordinator import InOrder, Job, Watcher, coordinate
from pipeline.execution.executor import Executor
from pipeline.jobs.messages import Message
from pipeline.jobs.pages import print_request
from pipeline.pages.solved import PRINTED_COLUMNS

DEFAULT_PAPER = "a4"
_KINDS = ("puzzles", "solutions")


def refresh_banks(
    banks: Sequence[tuple[BankWriter, int, str | None]], executor: Executor, watch: Watcher | None
) -> None:
    """Each bank comes with the number of its rows that get pages, and their paper."""
    for writer, _, _ in banks:
        describe_bank(writer)
    printings = [_printing(*bank) for bank in banks if bank[1] and len(bank[0].bank)]
    coordinate(executor, printings, watch)


def _printing(writer: BankWriter, rows: int, paper: str | None) -> InOrder:
    """Draws the volumes for the first rows that are missing, unfinished or on other paper."""
    rows = min(rows, len(writer.bank))
    return InOrder(f"{writer.path / PAGES}", _print_jobs(writer, rows, paper), rows)


def _print_jobs(writer: BankWriter, rows: int, paper: str | None) -> Iterator[tuple[Job, int]]:
    for band, number, first_number, table in _volumes(writer.bank, rows):
        name = f"{band}-{number:03d}"
        drawn = _drawn(writer, name)
        if drawn and drawn.puzzles >= len(table) and paper in (None, drawn.paper):
            continue
        volume = Volume(puzzles=len(table), paper=paper or DEFAULT_PAPER)
        request = print_request(band, first_number, table, volume.paper)
        yield (
            Job("print", writer.bank.variant, request, partial(_store, writer, name, volume)),
            len(table),
        )


def _volumes(bank: Bank, rows: int) -> Iterator[tuple[str, int, int, pa.Table]]:
    """Each volume's band, number, first puzzle's number and rows."""
    from pipeline.pages.volume import puzzles_per_volume  # Slow to load.

    size = puzzles_per_volume(bank.variant)
    waiting: dict[str, list[pa.RecordBatch]] = defaultdict(list)
    made: Counter[str] = Counter()
    for batch in bank.batches([*PRINTED_COLUMNS, "difficulty"]):
        for band, some in band_rows(batch[:rows]).items():
            waiting[band].append(some)
        rows -= len(batch)
        for band, batches in waiting.items():
            table = pa.Table.from_batches(batches, batch.schema)
            while len(table) >= (size if rows > 0 else 1):
                yield band, made[band] + 1, made[band] * size + 1, table[:size]
                made[band] += 1
                table = table[size:]
            batches[:] = table.to_batches()
        if rows <= 0:
            return


def _store(writer: BankWriter, name: str, volume: Volume, pdfs: Message) -> None:
    for kind in _KINDS:
        writer.storage.write(f"{PAGES}/{name}-{kind}.pdf", pdfs[kind])
    writer.manifest.volumes[name] = volume
    writer.save_manifest()


def _drawn(writer: BankWriter, name: str) -> Volume | None:
    is_there = all(writer.storage.has(f"{PAGES}/{name}-{kind}.pdf") for kind in _KINDS)
    return writer.manifest.volumes.get(name) if is_there else None


def rows_on_pages(writer: BankWriter) -> int:
    volumes = (_drawn(writer, name) for name in writer.manifest.volumes)
    return sum(volume.puzzles for volume in volumes if volume)


def describe_bank(writer: BankWriter) -> None:
    from pipeline.report.html import report_html  # Loads Jinja2, which no worker needs.

    stats = bank_stats(writer.bank)
    writer.storage.write(STATS, json.dumps(stats).encode() + b"\n")
    writer.storage.write(REPORT, report_html(writer.bank, stats).encode())
