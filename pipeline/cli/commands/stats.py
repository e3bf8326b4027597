"""`pipeline stats`."""

from __future__ import annotations

import json

import click

from pipeline.cli.running import (
    bank_argument,
    json_option,
)


@click.command("stats")
@bank_argument
@json_option
def stats_command(bank: str, as_json: bool) -> None:
    """Show the clues, ratings and techniques of a bank's bands."""
    from pipeline.bank import open_bank
    from pipeline.bank.stats import bank_stats
    from pipeline.cli.terminal.histograms import stats_lines

    stats = bank_stats(open_bank(bank))
    click.echo(json.dumps(stats) if as_json else "\n".join(stats_lines(stats)))
