"""`pipeline generate`."""

import json
from pathlib import Path
from typing import Any

import click

from pipeline.cli.excluding import exclude_option
from pipeline.cli.running import bank_options, executor_options, running


def _complete_variant(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from pipeline.sudoku.catalog import variant_names

    return [name for name in variant_names() if name.startswith(typed.lower())]


@click.command("generate")
@click.option(
    "--variant",
    default="9x9",
    show_default=True,
    metavar="NAME",
    shell_complete=_complete_variant,
    help="A name from `pipeline variants`, or a TOML file that defines one.",
)
@click.option(
    "--count", type=int, required=True, help="How many such puzzles the bank should hold."
)
@click.option(
    "--difficulty",
    metavar="BANDS",
    multiple=True,
    help="Bands that share the count: easy, medium, hard, expert, extreme.  "
    "[default: easy,medium,hard]",
)
@click.option("--rating", metavar="RANGE", help="Only ratings in a range, such as 3.0-4.4.")
@click.option(
    "--require",
    metavar="TECHNIQUE",
    multiple=True,
    help="A technique that the solve uses, such as x-wing.",
)
@click.option(
    "--hardest",
    metavar="TECHNIQUE",
    help="For lessons: a technique that the solve needs, with nothing harder, "
    "such as x-wing or skyscraper.",
)
@click.option("--effort", metavar="RANGE", help="Only efforts in a range, such as 400-600.")
@click.option(
    "--like",
    type=click.Path(),
    metavar="FILE",
    multiple=True,
    help="Puzzles of your own, or a bank, whose variant, symmetry and feel the new ones take. "
    "May be repeated.",
)
@click.option("--clues", metavar="RANGE", help="Only clue counts in a range, such as 22-26.")
@click.option("--minimal", is_flag=True, help="Only puzzles from which no single clue can go.")
@click.option(
    "--pattern",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A drawing of where the clues go.",
)
@click.option("--cage-size", metavar="RANGE", help="The cells in a killer's cages, such as 2-4.")
@click.option(
    "--symmetry",
    metavar="NAME",
    help="rotate180, rotate90, mirror, transpose or none.  "
    "[default: rotate180, or none for the rarest aims]",
)
@click.option(
    "--patience",
    type=float,
    default=1,
    show_default=True,
    metavar="N",
    help="Try N times as long before giving up.",
)
@click.option(
    "--seed", type=int, help="Gives the same rows again.  [default: the bank's, or a new one]"
)
@click.option(
    "--out",
    type=click.Path(),
    metavar="BANK",
    help="The bank's folder.  [default: banks/VARIANT]",
)
@exclude_option
@click.option(
    "--pages",
    default="10000",
    show_default=True,
    metavar="all|none|N",
    help="How many puzzles get pages.",
)
@bank_options
@executor_options
def generate_command(
    workers: int | None, broker: str | None, wait: float, as_json: bool, **options: Any
) -> None:
    """Fill a bank with puzzles that are proved unique.

    Running it again tops the bank up, which is also how a run resumes.
    """
    from dataclasses import asdict

    from pipeline.cli.terminal.summaries import in_words, report_shortfalls
    from pipeline.generation.request import make_request
    from pipeline.generation.run import fill_banks

    options["difficulty"] = options["difficulty"] or None
    if (
        click.get_current_context().get_parameter_source("variant")
        is click.core.ParameterSource.DEFAULT
    ):
        options["variant"] = None
    request = make_request(**options)
    with running(workers, broker, wait) as (executor, watch):
        [summary] = fill_banks([request], executor, watch)
    click.echo(json.dumps(asdict(summary)) if as_json else in_words(summary))
    report_shortfalls([summary])
