"""`pipeline export`."""

from __future__ import annotations

import json
import os
import shlex
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from pipeline.cli.excluding import exclude_option
from pipeline.cli.reading import SYMBOLS_HELP
from pipeline.cli.running import bank_argument, force_option, json_option
from pipeline.errors import RunError
from pipeline.execution.secrets import without_passwords

if TYPE_CHECKING:
    from pipeline.exporting import Exported

FORMATS = (
    *("lines", "sdm", "csv", "kaggle", "hrm", "jsonl", "ipuz", "opensudoku", "solo", "jsudoku"),
    *("fpuzzles", "sudokupad"),
)
SET_FORMATS = ("json", "parquet", "npz", "sqlite")
MOST_ISOMORPHS = 10_000


@click.command("export")
@bank_argument
@click.argument("more_banks", nargs=-1, metavar="[BANK]...", type=click.Path())
@click.option(
    "--out",
    type=click.Path(allow_dash=True, readable=False),
    help="The file to write, or a folder for ipuz or --split.  [default: standard output]",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS + SET_FORMATS, case_sensitive=False),
    help="kaggle and hrm are CSV with those headers; fpuzzles and sudokupad are links to play.  "
    "[default: by the ending of --out, or lines]",
)
@click.option(
    "--gzip", is_flag=True, help="Compress a text format, as an --out that ends in .gz does."
)
@click.option("--difficulty", metavar="BANDS", help="Only these bands, such as easy,hard.")
@click.option("--rating", metavar="RANGE", help="Only these ratings, such as 3.0-4.4.")
@click.option("--effort", metavar="RANGE", help="Only these efforts, such as 400-600.")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="The first N, split evenly over the bands named and over the banks.  [default: all]",
)
@exclude_option
@click.option("--symbols", metavar="SET", default="standard", help=f"{SYMBOLS_HELP}.")
@click.option(
    "--split",
    metavar="SHARES",
    help="Write train, validation and test sets, such as 90,5,5. No isomorph crosses them.",
)
@click.option("--steps", is_flag=True, help="Add each solve, as `explain --json` gives it.")
@click.option(
    "--augment",
    type=click.IntRange(0, MOST_ISOMORPHS),
    metavar="N",
    help="Follow each puzzle with N shuffles of it that its rules allow.",
)
@click.option("--seed", type=int, help="Chooses the shuffles of --augment.  [default: 0]")
@force_option
@json_option
def export_command(
    bank: str,
    more_banks: tuple[str, ...],
    out: str | None,
    format_name: str | None,
    gzip: bool,
    difficulty: str | None,
    rating: str | None,
    effort: str | None,
    count: int | None,
    exclude: tuple[str, ...],
    symbols: str,
    split: str | None,
    steps: bool,
    augment: int | None,
    seed: int | None,
    force: bool,
    as_json: bool,
) -> None:
    """Write banks' puzzles for other programs, or as a data set.

    A folder of banks, such as a plan's, stands for all of them.
    """
    import pyarrow as pa

    from pipeline.bank import open_bank
    from pipeline.bank.location import locate
    from pipeline.bank.reader import banks_inside
    from pipeline.bank.selection.selector import Criteria
    from pipeline.cli.terminal.logs import logging_notices
    from pipeline.exporting import Export, export, parse_split
    from pipeline.sudoku.symbols import symbols_named

    out = None if out == "-" else out
    if as_json and out is None:
        raise click.UsageError(
            "--json prints a summary, so it needs --out. For puzzles as JSON, use --format jsonl."
        )
    if seed is not None and augment is None:
        raise click.UsageError("--seed only chooses the shuffles of --augment. Add that too.")
    if exclude and (files := list(filter(os.path.isfile, (bank, *more_banks)))):
        raise click.UsageError(
            f"{files[0]!r} is no bank. Put --exclude before each file to exclude."
        )
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps tens of freed megabytes.
    # Unwinding removes a file that is half written.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGTERM, before))
    click.get_current_context().with_resource(logging_notices(None))
    places = [p for name in (bank, *more_banks) for p in banks_inside(name) or [locate(name)]]
    done = export(
        Export(
            banks=tuple(map(open_bank, places)),
            out=None if out is None else Path(out),
            format=format_name,
            gzip=gzip,
            criteria=Criteria.parse(difficulty, rating, effort),
            count=count,
            exclude=exclude,
            symbols=symbols_named(symbols),
            split=None if split is None else parse_split(split),
            steps=steps,
            augment=augment or 0,
            seed=seed or 0,
            force=force,
            command=as_typed(click.get_current_context()),
        )
    )
    _show(done, as_json, has_files=out is not None)
    if done.missing:
        short = ", ".join(f"{n:,} {band}".removesuffix(" any") for band, n in done.missing.items())
        raise RunError(
            f"The export is whole, but short of --count by {short}. "
            "Add more with `pipeline generate`, or ask for fewer."
        )


def as_typed(context: click.Context) -> str:
    """The command, with each option that shapes its files, and with no password."""
    words = ["pipeline", "export"]
    for parameter in context.command.params:
        name = parameter.name or ""
        if (
            name in ("as_json", "force")
            or context.get_parameter_source(name) != ParameterSource.COMMANDLINE
        ):
            continue
        given = context.params[name]
        for value in given if isinstance(given, tuple) else [given]:
            text = without_passwords(str(value)) if "://" in str(value) else str(value)
            if isinstance(parameter, click.Argument):
                words.append("./" * text.startswith("-") + text)
            else:
                words += [parameter.opts[0], *[text] * (value is not True)]
    return shlex.join(words)


def _show(done: Exported, as_json: bool, has_files: bool) -> None:
    from dataclasses import asdict

    from pipeline.text.terminal import printable

    if as_json:
        click.echo(json.dumps({"rows": sum(done.files.values()), **asdict(done)}))
    elif has_files:
        for name, rows in done.files.items():
            click.echo(f"{printable(name)}: {rows:,} puzzle{'s' * (rows != 1)}")
        if done.card:
            click.echo(f"{printable(done.card)}: the card, with the columns and how to load them")
        for name in done.removed:
            click.echo(f"Removed {printable(name)}, of an earlier export.")
    left_out = {"as excluded": done.excluded, "as repeats of an earlier bank's": done.repeats}
    for why, count in left_out.items():
        if count and not as_json:
            click.echo(f"Left out {count:,} puzzle{'s' * (count > 1)} {why}.", err=True)
    for warning in done.warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)
