"""`pipeline export`."""

import json
import signal
import sys
from pathlib import Path

import click

from pipeline.cli.reading import SYMBOLS_HELP
from pipeline.cli.running import bank_argument, json_option
from pipeline.errors import RunError

FORMATS = (
    *("lines", "sdm", "csv", "kaggle", "hrm", "jsonl", "ipuz", "opensudoku", "solo", "jsudoku"),
    *("fpuzzles", "sudokupad"),
)


@click.command("export")
@bank_argument
@click.option(
    "--out",
    type=click.Path(path_type=Path, allow_dash=True, readable=False),
    help="The file to write, or a folder for ipuz or --split.  [default: standard output]",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="kaggle and hrm are CSV with those headers; fpuzzles and sudokupad are links to play.  "
    "[default: by the ending of --out, or lines]",
)
@click.option("--difficulty", metavar="BANDS", help="Only these bands, such as easy,hard.")
@click.option("--rating", metavar="RANGE", help="Only these ratings, such as 3.0-4.4.")
@click.option("--effort", metavar="RANGE", help="Only these efforts, such as 400-600.")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="The first N, split evenly over the bands named.  [default: all]",
)
@click.option("--symbols", metavar="SET", default="standard", help=f"{SYMBOLS_HELP}.")
@click.option(
    "--split",
    metavar="SHARES",
    help="Write train, validation and test sets, such as 90,5,5. No isomorph crosses them.",
)
@json_option
def export_command(
    bank: str,
    out: Path | None,
    format_name: str | None,
    difficulty: str | None,
    rating: str | None,
    effort: str | None,
    count: int | None,
    symbols: str,
    split: str | None,
    as_json: bool,
) -> None:
    """Write a bank's puzzles for other programs."""
    from dataclasses import asdict

    import pyarrow as pa

    from pipeline.bank import open_bank
    from pipeline.bank.filters import GradeRanges
    from pipeline.exchange.exporting import Export, export, parse_split
    from pipeline.grading.bands import parse_bands
    from pipeline.sudoku.symbols import symbols_named
    from pipeline.text.terminal import printable

    out = None if str(out) == "-" else out
    if as_json and not out:
        raise click.UsageError(
            "--json prints a summary, so it needs --out. For puzzles as JSON, use --format jsonl."
        )
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps tens of freed megabytes.
    # Unwinding removes a file that is half written.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGTERM, before))
    done = export(
        Export(
            bank=open_bank(bank),
            out=out,
            format=format_name,
            bands=() if difficulty is None else parse_bands(difficulty),
            ranges=GradeRanges.parse(rating, effort),
            count=count,
            symbols=symbols_named(symbols),
            split=None if split is None else parse_split(split),
        )
    )
    if as_json:
        click.echo(json.dumps({"rows": sum(done.files.values()), **asdict(done)}))
    elif out:
        for name, rows in done.files.items():
            click.echo(f"{printable(name)}: {rows:,} puzzle{'s' * (rows != 1)}")
    if done.missing:
        short = ", ".join(f"{n:,} {band}".removesuffix(" any") for band, n in done.missing.items())
        raise RunError(
            f"The export is whole, but short of --count by {short}. "
            "Add more with `pipeline generate`, or ask for fewer."
        )
