"""`pipeline variants`."""

from __future__ import annotations

import json

import click

from pipeline.cli.running import (
    json_option,
)


@click.command("variants")
@json_option
def variants_command(as_json: bool) -> None:
    """List the built-in variants and the bands that each reaches."""
    from pipeline.grading.reach import bands_reached
    from pipeline.sudoku.catalog import variant_names

    reach = {name: bands_reached(name) for name in variant_names()}
    if as_json:
        listed = [{"name": name, "bands": bands} for name, bands in reach.items()]
        click.echo(json.dumps({"variants": listed}))
    else:
        width = max(map(len, reach))
        click.echo("\n".join(f"{name:{width}}  {' '.join(bands)}" for name, bands in reach.items()))
