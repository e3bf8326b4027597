"""`pipeline verify`."""

import json

import click

from pipeline.cli.running import bank_argument, executor_options, running


@click.command("verify")
@bank_argument
@click.option("--repair", is_flag=True, help="Move damaged files aside and regenerate their rows.")
@executor_options
def verify_command(
    bank: str, repair: bool, workers: int | None, broker: str | None, wait: float, as_json: bool
) -> None:
    """Prove a bank again, and name each bad file and row."""
    from contextlib import nullcontext
    from dataclasses import asdict

    from pipeline.bank.location import locate
    from pipeline.bank.manifest import read_manifest
    from pipeline.bank.storage import DAMAGED, Storage
    from pipeline.bank.writer import BankWriter
    from pipeline.text.terminal import printable
    from pipeline.upkeep.repair import Repair, repair_bank
    from pipeline.upkeep.verify import verify_bank

    storage = Storage(locate(bank))
    manifest = read_manifest(storage)
    with (
        running(workers, broker, wait) as (executor, watch),
        BankWriter(storage.path, manifest.variant) if repair else nullcontext() as writer,
    ):
        audit = verify_bank(storage, writer.manifest if writer else manifest, executor, watch)
        done = repair_bank(writer, audit, executor, watch) if writer else Repair()
    passed = not done.lost if repair else not audit.faults
    if as_json:
        click.echo(
            json.dumps({"bank": str(bank), "passed": passed, **asdict(audit), **asdict(done)})
        )
    else:
        lines = [
            *map(str, audit.faults),
            f"{bank}: {audit.rows:,} rows checked, {len(audit.faults):,} faults",
        ]
        if audit.faults and not repair:
            lines.append(f"`pipeline verify --repair {bank}` regenerates what it can.")
        elif audit.faults:
            lines += (f"Moved {file} to {storage.path / DAMAGED}." for file in done.moved_aside)
            lines += [f"Regenerated {done.regenerated:,} rows.", *done.lost]
        click.echo("\n".join(map(printable, lines)))
    if not passed:
        raise click.exceptions.Exit(1)
