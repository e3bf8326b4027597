"""`pipeline verify`."""

import json

import click

from pipeline.cli.running import bank_argument, executor_options, running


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

    from pipeline.bank.location import locate
    from pipeline.bank.manifest import read_manifest
    from pipeline.bank.storage import DAMAGED, storage_at
    from pipeline.config.variants import load_variant
    from pipeline.maintenance.repair import RepairResult, repair_bank
    from pipeline.maintenance.verify import verify_bank
    from pipeline.text.terminal import printable

    if not repair and (variant or seed is not None):
        raise click.UsageError("--variant and --seed are for --repair.")
    storage, rules = storage_at(locate(bank)), load_variant(variant) if variant else None
    manifest = None if repair else read_manifest(storage)
    with running(workers, broker, wait) as (executor, watch):
        if manifest:
            audit, done = verify_bank(storage, manifest, executor, watch), RepairResult()
        else:
            audit, done = repair_bank(storage.path, executor, watch, rules, seed)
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
            lines += [f"Took back {done.taken_back:,} sound rows."] * bool(done.taken_back)
            lines += [f"Regenerated {done.regenerated:,} rows.", *done.lost]
        if done.redrawn:
            lines.append(f"Drew {len(done.redrawn):,} of its volumes again.")
        click.echo("\n".join(map(printable, lines)))
    if not passed:
        raise click.exceptions.Exit(1)
