"""A fleet's status, as Prometheus scrapes it."""

from collections.abc import Iterator
from contextlib import contextmanager

import redis
from prometheus_client import CollectorRegistry, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from pipeline.errors import RequestError, option
from pipeline.execution.fleet.registry import FleetStatus

_OF_EACH_BANK = {
    "done": ("pipeline_run_puzzles_done", "Puzzles that a run has done for a bank"),
    "total": ("pipeline_run_puzzles_wanted", "Puzzles that it is to do in all"),
    "core_seconds_left": ("pipeline_run_work_left_seconds", "What the rest would take one core"),
}


class _StatusCollector(Collector):
    def __init__(self, client: redis.Redis) -> None:
        self._client = client

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            status = FleetStatus.read(self._client)
        except (redis.RedisError, OSError):
            status = None
        yield GaugeMetricFamily("pipeline_broker_up", "Whether Redis answers", status is not None)
        if status:
            yield from _gauges(status)


def _gauges(status: FleetStatus) -> Iterator[GaugeMetricFamily]:
    usable = [info for info in status.workers if info.is_usable]
    for name, meaning, value in (
        ("workers", "Workers that can take this version's jobs", len(usable)),
        ("workers_unused", "Workers of another version", len(status.workers) - len(usable)),
        ("slots", "Jobs that can run at once", sum(info.slots for info in usable)),
        ("queue_depth", "Jobs that wait for a worker", status.queue_depth),
        ("puzzles_per_second", "Puzzles proved, over ten seconds", status.puzzles_per_second),
        ("runs", "Runs that use the fleet", len(status.runs)),
        ("work_left_seconds", "What all runs would take one core", status.core_seconds_left),
    ):
        yield GaugeMetricFamily(f"pipeline_{name}", meaning, value)
    for field, (name, meaning) in _OF_EACH_BANK.items():
        gauge = GaugeMetricFamily(name, meaning, labels=["run", "bank"])
        for run, bank in status.banks:
            if (value := getattr(bank, field)) is not None:
                # A folder's name may hold bytes that are not UTF-8.
                gauge.add_metric([run.name, bank.bank.encode(errors="replace").decode()], value)
        yield gauge


@contextmanager
def serving_metrics(client: redis.Redis, host: str, port: int) -> Iterator[int]:
    """Serve the metrics during a `with` block. Yields the port, which is a free one for 0."""
    registry = CollectorRegistry()
    registry.register(_StatusCollector(client))
    try:
        server, _ = start_http_server(port, host, registry)
    except (OSError, UnicodeError) as error:
        raise RequestError(
            f"Cannot serve metrics on {host}, port {port}: {error}. "
            f"Give {option('metrics')} a free port, and an address of this machine."
        ) from None
    with server:
        try:
            yield server.server_port
        finally:
            server.shutdown()
