"""`pipeline status`."""

import json

import click

from pipeline.cli.running import broker_option, json_option


@click.command("status")
@broker_option
@json_option
def status_command(broker: str | None, as_json: bool) -> None:
    """Show a fleet's workers, its queue and its rate."""
    from pipeline.execution.fleet.broker import DEFAULT_BROKER, Broker
    from pipeline.execution.fleet.ledger import Ledger
    from pipeline.kernel import ENGINE_VERSION

    server = Broker.at(broker or DEFAULT_BROKER)
    with server.reach() as client:
        ledger = Ledger(client)
        workers, queued, rate = ledger.workers(), ledger.queue_depth(), ledger.rate()
    if as_json:
        cards = [card._asdict() for card in workers]
        status = {"broker": str(server), "engine": ENGINE_VERSION, "workers": cards}
        click.echo(json.dumps({**status, "queue_depth": queued, "puzzles_per_second": rate}))
        return
    click.echo(f"{server}: {queued:,} jobs in the queue, {rate:,.0f} puzzles a second")
    if not workers:
        click.echo("No workers. Start one with `pipeline worker`.")
    width = max((len(card.name) for card in workers), default=0)
    for card in workers:
        remark = (
            "" if card.engine == ENGINE_VERSION else f"  (unused: this is engine {ENGINE_VERSION})"
        )
        click.echo(
            f"  {card.name:{width}}  {card.slots:3} at a time  pipeline {card.version}  "
            f"engine {card.engine}  {card.vector_level}{remark}"
        )
