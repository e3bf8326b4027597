"""`pipeline verify`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from pipeline.cli.running import bank_argument, executor_options, running

if TYPE_CHECKING:
    from pipeline.library.maintaining import Verification


@click.command("verify")
@bank_argument
@click.option(
    "--repair", is_flag=True, help="Make damaged parts and pages again, and take back sound rows."
)
@click.option(
    "--variant",
    metavar="NAME",
    help="For --repair: the .toml file of a format-1 bank that has lost its manifest.",
)
@click.option("--seed", type=click.IntRange(0), help="For --repair: the seed of such a bank.")
@executor_options
def verify_command(
    bank: str,
    repair: bool,
    variant: str | None,
    seed: int | None,
    workers: int | None,
    broker: str | None,
    wait: float,
    as_json: bool,
) -> None:
    """Prove a bank again, and name each bad file and row."""
    from dataclasses import asdict

    from pipeline.library.maintaining import verify
    from pipeline.text.terminal import printable

    pool = partial(running, workers, broker, wait)
    result = verify(bank, repair=repair, variant=variant, seed=seed, pool=pool)
    if as_json:
        click.echo(json.dumps(asdict(result)))
    else:
        click.echo("\n".join(map(printable, _result_lines(result, repair))))
    if not result.passed:
        raise click.exceptions.Exit(1)


def _result_lines(result: Verification, was_repaired: bool) -> Iterator[str]:
    from pipeline.bank.location import locate
    from pipeline.bank.storage import DAMAGED

    yield from map(str, result.faults)
    yield f"{result.bank}: {result.rows:,} rows checked, {len(result.faults):,} faults"
    if result.faults and not was_repaired:
        yield f"`pipeline verify --repair {result.bank}` regenerates what it can."
    elif result.faults:
        for file in result.moved_aside:
            yield f"Moved {file} to {locate(result.bank) / DAMAGED}."
        if result.taken_back:
            yield f"Took back {result.taken_back:,} sound rows."
        yield f"Regenerated {result.regenerated:,} rows."
        yield from result.lost
    if result.redrawn:
        yield f"Drew {len(result.redrawn):,} of its volumes again."
