"""`pipeline import`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from pipeline.cli.reading import PuzzleCommand, or_standard_input, puzzle_input
from pipeline.cli.running import bank_options, executor_options, running

if TYPE_CHECKING:
    from pipeline.maintenance.importing import ImportSummary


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
    workers: int | None,
    broker: str | None,
    wait: float,
    as_json: bool,
    **options: Any,
) -> None:
    """Prove and rate your own puzzles, and add them to a bank.

    A FILE may be another bank, whose rows keep their recipes: pipeline import a b --out joined
    """
    from dataclasses import asdict

    from pipeline.library.maintaining import import_puzzles
    from pipeline.text.terminal import printable

    pool = partial(running, workers, broker, wait)
    summary = import_puzzles(*or_standard_input(sources), pool=pool, **options)
    if as_json:
        click.echo(json.dumps(asdict(summary)))
    else:
        click.echo("\n".join(map(printable, _summary_lines(summary))))
    if summary.left_out.keys() - {"repeat"}:
        raise click.exceptions.Exit(1)


def _summary_lines(summary: ImportSummary) -> Iterator[str]:
    for omission in summary.omissions:
        yield f"{omission.source}: {omission.error}"
    if unlisted := sum(summary.left_out.values()) - len(summary.omissions):
        yield f"And {unlisted:,} more."
    yield (
        f"{summary.bank}: {summary.read:,} read, {summary.added:,} added, "
        f"{summary.total:,} {summary.variant} puzzles in all"
    )
    if summary.left_out:
        yield "Left out: " + ", ".join(f"{n:,} {why}" for why, n in summary.left_out.items())
