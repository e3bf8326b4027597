"""`pipeline init`."""

import json
import shlex
from pathlib import Path

import click

from pipeline.cli.running import force_option, json_option
from pipeline.errors import RequestError

# Each starter, and what to run on it.
_STARTERS = {
    "book": ("print {} --out book.pdf", "cover {} --out cover.pdf"),
    "calendar": ("calendar {} --from 2027-01-04 --days 28 --out daily",),
    "plan": ("run {}",),
    "variant": ("generate --variant {} --count 20",),
}


@click.command("init")
@click.argument("kind", type=click.Choice(list(_STARTERS), case_sensitive=False))
@click.option(
    "--out", type=click.Path(path_type=Path), help="The file to write.  [default: KIND.toml]"
)
@force_option
@json_option
def init_command(kind: str, out: Path | None, force: bool, as_json: bool) -> None:
    """Write a commented starter file that works as it is.

    \b
    pipeline init book
    pipeline print book.toml --out book.pdf
    """
    from importlib.resources import files

    from pipeline.bank.output import Output
    from pipeline.bank.storage.staging import staging

    out = out or Path(f"{kind}.toml")
    if out.suffix.lower() != ".toml":
        raise RequestError(f"--out must end in .toml, and {out} does not.")
    starter = (files("pipeline.config") / "starters" / f"{kind}.toml").read_bytes()
    Output(out, force, is_own=lambda file: file.read_bytes() == starter).check([out])
    with staging(out) as staged:
        staged.write(out, starter)
    commands = [f"pipeline {words.format(shlex.quote(str(out)))}" for words in _STARTERS[kind]]
    if as_json:
        click.echo(json.dumps({"file": str(out), "next": commands}))
    else:
        click.echo("\n  ".join([f"Wrote {out}. Change what you like, and run:", *commands]))
