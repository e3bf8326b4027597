"""The steps of an import: open the sources, merge the banks among them, then add the files."""

import logging
import os
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pipeline.bank import open_bank
from pipeline.bank.location import Name, could_be_a_bank, locate
from pipeline.bank.selection.exclusions import fits
from pipeline.bank.storage import MANIFEST, storage_at
from pipeline.bank.writer import BankWriter
from pipeline.drawing.refresh import refresh_banks
from pipeline.errors import RequestError, option
from pipeline.execution.coordinator import Watcher, coordinate
from pipeline.execution.executor import Executor
from pipeline.formats.reading import read_puzzles
from pipeline.maintenance.importing.banks import SourceBank, merge_jobs
from pipeline.maintenance.importing.files import FileImporter
from pipeline.maintenance.importing.run import MOST_FAULTS_LISTED, ImportRun, ImportSummary
from pipeline.sudoku.entry import Entry
from pipeline.sudoku.symbols import Symbols
from pipeline.sudoku.variant import Variant
from pipeline.text.terminal import printable

log = logging.getLogger(__name__)


class ImportSources(NamedTuple):
    variant: Variant
    """The rules of the bank to write."""
    banks: list[SourceBank]
    entries: Iterator[Entry]
    """The puzzles of the files, which are read as they are needed."""


def open_sources(
    sources: Sequence[Name], out: Name, variant: Variant | None, symbols: Symbols | None
) -> ImportSources:
    """Tell banks from files, and refuse sources that cannot go into the bank at `out`."""
    if not sources:
        raise RequestError("There is nothing to import. Name a file, a bank or a puzzle.")
    if odd := [source for source in sources if not isinstance(source, str | os.PathLike)]:
        raise RequestError(
            f"A source to import is a path or a puzzle's text, not a {type(odd[0]).__name__}. "
            "Give each as an argument of its own."
        )
    held = open_bank(out).variant if storage_at(locate(out)).has(MANIFEST) else None
    banks = [SourceBank(source) for source in sources if could_be_a_bank(os.fspath(source))]
    files = [source for source in sources if not could_be_a_bank(os.fspath(source))]
    if not banks:
        rules, entries = _rules_of(read_puzzles(files, variant, symbols), held)
        return ImportSources(rules, [], entries)
    rules = held or banks[0].manifest.variant
    for bank in banks:
        bank.check_rules(rules, out if held else banks[0].path)
    if variant:
        banks[0].check_rules(variant, option("variant"))
    return ImportSources(rules, banks, read_puzzles(files, variant, symbols) if files else iter(()))


def import_into(
    out: Name,
    sources: ImportSources,
    executor: Executor,
    watch: Watcher | None,
    *,
    distinct: str,
    nested: bool,
    pages: int,
    paper: str | None,
) -> ImportSummary:
    """Add the sources' sound new puzzles to a bank, and draw pages for its first `pages` rows."""
    seed = sources.banks[0].manifest.seed if sources.banks else None
    with BankWriter(out, sources.variant, seed) as writer:
        run = ImportRun(writer, distinct)
        for bank in sources.banks:
            coordinate(executor, [merge_jobs(bank, run)], watch)
        FileImporter(run, nested).add(_logging_notes(sources.entries), executor, watch)
        refresh_banks([(writer, pages, paper)], executor, watch)
        return run.summary()


def _rules_of(entries: Iterator[Entry], held: Variant | None) -> tuple[Variant, Iterator[Entry]]:
    """The first readable puzzle's variant, or the bank's if the puzzle fits it; and all entries."""
    head = []
    for entry in entries:
        head.append(entry)
        if entry.puzzle:
            rules = held if held and fits(entry, held) else entry.puzzle.variant
            return rules, chain(head, entries)
        if len(head) > MOST_FAULTS_LISTED:
            break
    first = f" {head[0].place}: {head[0].error}" if head else ""
    raise RequestError(f"There is no readable puzzle to import.{first}")


def _logging_notes(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Pass the entries on, and warn once for each file that could be read in another way."""
    noted: set[str] = set()
    for entry in entries:
        if entry.note and entry.file not in noted:
            noted.add(entry.file)
            log.warning("%s", printable(f"{entry.place}: {entry.note}"))
        yield entry
