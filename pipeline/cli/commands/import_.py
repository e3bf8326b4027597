"""`pipeline import`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

import click

from pipeline.cli.reading import PuzzleCommand, puzzle_input, read_input
from pipeline.cli.running import bank_options, executor_options, report_aside, running
from pipeline.errors import RequestError

if TYPE_CHECKING:
    from pipeline.formats.entry import Entry
    from pipeline.maintenance.intake import Omission
    from pipeline.maintenance.merging import Donor
    from pipeline.sudoku.variant import Variant

_MOST_LISTED = 1000
_MOST_REPEATS_LISTED = 10


@click.command("import", cls=PuzzleCommand)
@puzzle_input
@click.option(
    "--out",
    type=click.Path(),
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
@click.option(
    "--nested",
    is_flag=True,
    help="Rate the very hardest puzzles in full, which takes longer, instead of as 9.5 or more.",
)
@bank_options
@executor_options
def import_command(
    sources: tuple[str, ...],
    variant: str | None,
    symbols: str | None,
    out: str,
    pages: str,
    nested: bool,
    distinct: str | None,
    paper: str | None,
    workers: int | None,
    broker: str | None,
    wait: float,
    as_json: bool,
) -> None:
    """Prove and rate your own puzzles, and add them to a bank.

    A FILE may be another bank, whose rows keep their recipes: pipeline import a b --out joined
    """
    from dataclasses import asdict

    from pipeline.bank.writer import BankWriter
    from pipeline.drawing.refresh import refresh_banks
    from pipeline.execution.coordinator import coordinate
    from pipeline.generation.options import parse_pages, parse_paper, resolve_distinct
    from pipeline.maintenance.importing import Importer
    from pipeline.maintenance.intake import Intake
    from pipeline.maintenance.merging import merging
    from pipeline.text.terminal import printable

    printed = parse_pages(pages), parse_paper(paper)
    rules, donors, entries = _inputs(sources, variant, symbols, out)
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

    seed = donors[0].manifest.seed if donors else None
    with (
        running(workers, broker, wait) as (executor, watch),
        BankWriter(out, rules, seed) as writer,
    ):
        intake = Intake(writer, distinct, report)
        for donor in donors:
            coordinate(executor, [merging(donor, intake)], watch)
        Importer(intake, nested).run(entries, executor, watch)
        refresh_banks([(writer, *printed)], executor, watch)
    imported, total, out = intake.imported, len(writer.bank), str(writer.path)
    if as_json:
        summary = {"bank": out, "variant": rules.name, "total": total, **vars(imported)}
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
            report_aside(printable(f"{entry.place}: {entry.note}"), level="WARNING")
        yield entry


def _inputs(
    sources: tuple[str, ...], variant: str | None, symbols: str | None, out: str
) -> tuple[Variant, list[Donor], Iterator[Entry]]:
    """The rules of the bank to write, the banks to merge into it, and the puzzles of the files."""
    from pipeline.bank import open_bank
    from pipeline.bank.location import could_be_a_bank, locate
    from pipeline.bank.storage import MANIFEST, storage_at
    from pipeline.config.variants import load_variant
    from pipeline.maintenance.merging import Donor

    held = open_bank(out).variant if storage_at(locate(out)).has(MANIFEST) else None
    if not (donors := [Donor(source) for source in sources if could_be_a_bank(source)]):
        rules, entries = _rules_of(_with_notes(read_input(sources, variant, symbols)), held)
        return rules, [], entries
    rules = held or donors[0].manifest.variant
    for donor in donors:
        donor.check_rules(rules, out if held else donors[0].path)
    if variant:
        donors[0].check_rules(load_variant(variant), "--variant")
    files = [source for source in sources if not could_be_a_bank(source)]
    return rules, donors, _with_notes(read_input(files, variant, symbols) if files else iter(()))


def _rules_of(entries: Iterator[Entry], held: Variant | None) -> tuple[Variant, Iterator[Entry]]:
    """The first readable puzzle's variant, or the bank's if that puzzle states none."""
    from pipeline.bank.selection.exclusions import fits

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
