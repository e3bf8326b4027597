"""`pipeline import`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pipeline.cli.reading import PuzzleCommand, puzzle_input, read_input
from pipeline.cli.running import bank_options, executor_options, running
from pipeline.errors import RequestError

if TYPE_CHECKING:
    from pipeline.exchange.importing import Omission
    from pipeline.formats.entry import Entry
    from pipeline.sudoku.variant import Variant

_MOST_LISTED = 1000
_MOST_REPEATS_LISTED = 10


@click.command("import", cls=PuzzleCommand)
@puzzle_input
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="BANK",
    help="The bank to add to, or to make.",
)
@click.option(
    "--pages",
    default="none",
    show_default=True,
    metavar="all|none|N",
    help="How many puzzles get pages.",
)
@bank_options
@executor_options
def import_command(
    sources: tuple[str, ...],
    variant: str | None,
    symbols: str | None,
    out: Path,
    pages: str,
    distinct: str | None,
    paper: str | None,
    workers: int | None,
    broker: str | None,
    wait: float,
    as_json: bool,
) -> None:
    """Prove and rate your own puzzles, and add them to a bank."""
    from dataclasses import asdict

    from pipeline.bank.writer import BankWriter
    from pipeline.exchange.importing import Importer
    from pipeline.text.terminal import printable
    from pipeline.upkeep.options import parse_pages, parse_paper, resolve_distinct
    from pipeline.upkeep.refresh import refresh_banks

    printed = parse_pages(pages), parse_paper(paper)
    rules, entries = _rules_of(_with_notes(read_input(sources, variant, symbols)), out)
    distinct = resolve_distinct(distinct, rules)
    repeats: list[Omission] = []
    faults: list[Omission] = []

    def report(omission: Omission) -> None:
        listed, most = (
            (repeats, _MOST_REPEATS_LISTED)
            if omission.reason == "repeat"
            else (faults, _MOST_LISTED)
        )
        if len(listed) < most:
            listed.append(omission)

    with running(workers, broker, wait) as (executor, watch), BankWriter(out, rules) as writer:
        imported = Importer(writer, distinct, report).run(entries, executor, watch)
        refresh_banks([(writer, *printed)], executor, watch)
    total = len(writer.bank)
    if as_json:
        summary = {"bank": str(out), "variant": rules.name, "total": total, **vars(imported)}
        click.echo(json.dumps({**summary, "omissions": list(map(asdict, faults + repeats))}))
    else:
        lines = [f"{omission.source}: {omission.error}" for omission in faults + repeats]
        if unlisted := imported.left_out.total() - len(lines):
            lines.append(f"And {unlisted:,} more.")
        lines.append(
            f"{out}: {imported.read:,} read, {imported.added:,} added, "
            f"{total:,} {rules.name} puzzles in all"
        )
        if imported.left_out:
            lines.append(
                "Left out: " + ", ".join(f"{n:,} {why}" for why, n in imported.left_out.items())
            )
        click.echo("\n".join(map(printable, lines)))
    if faults:
        raise click.exceptions.Exit(1)


def _with_notes(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Say once for each file where another reading was possible."""
    from pipeline.text.terminal import printable

    noted: set[str] = set()
    for entry in entries:
        if entry.note and entry.file not in noted:
            noted.add(entry.file)
            click.echo(printable(f"{entry.place}: {entry.note}"), err=True)
        yield entry


def _rules_of(entries: Iterator[Entry], out: Path) -> tuple[Variant, Iterator[Entry]]:
    """The first readable puzzle's variant, or the bank's if that puzzle states none."""
    from pipeline.bank.manifest import read_manifest
    from pipeline.bank.storage import MANIFEST, Storage
    from pipeline.exchange.importing import fits

    storage = Storage(out)
    held = read_manifest(storage).variant if storage.has(MANIFEST) else None
    head = []
    for entry in entries:
        head.append(entry)
        if entry.puzzle:
            rules = held if held and fits(entry, held) else entry.puzzle.variant
            return rules, chain(head, entries)
        if len(head) > _MOST_LISTED:
            break
    first = f" {head[0].place}: {head[0].error}" if head else ""
    raise RequestError(f"There is no readable puzzle to import.{first}")
