"""How a run scales: with workers, through Celery, to a million rows, and at its limit.

Every run is 16x16 without pages, against a Redis server that this starts on loopback.
"""

import argparse
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product

import redis

from benchmarks.measure import PIPELINE, Cost, cost_of_generating, machine
from pipeline.bank.jobs import addressed
from pipeline.bank.verify_job import verify_request
from pipeline.bank.writer import BankWriter
from pipeline.execution.connect import open_executor
from pipeline.execution.coordinator import coordinate
from pipeline.execution.fleet.registry import Registry
from pipeline.execution.jobs import run_job, unpack
from pipeline.generation.job import generate_request
from pipeline.generation.request import BankRequest, make_request
from pipeline.generation.sinks import BankSink


@contextmanager
def started(*command: object) -> Iterator[None]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def fleet(workers: int, program: list[str] = PIPELINE) -> Iterator[tuple[str, redis.Redis]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"redis://127.0.0.1:{port}/0"
    client = redis.Redis.from_url(url)
    with started("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""):
        wait_for(client.ping)
        with started(*program, "worker", "--broker", url, "--workers", workers):
            wait_for(Registry(client).workers)
            yield url, client


def wait_for(condition) -> None:
    for _ in range(600):
        with suppress(redis.ConnectionError):
            if condition():
                return
        time.sleep(0.1)
    sys.exit("The fleet did not start.")


def run(count: int, *options: object) -> Cost:
    return cost_of_generating("16x16", count, "--pages", "none", "--seed", 1, *options)


def scaling() -> None:
    """Runs of equal length take turns, since a shared machine's speed drifts."""
    rounds, rates = 3, Counter()
    for _, workers in product(range(rounds), (1, 2)):
        count = 50_000 * workers
        rates["local", workers] += count / run(count, "--workers", workers).wall / rounds
        with fleet(workers) as (url, _):
            rates["Celery", workers] += count / run(count, "--broker", url).wall / rounds
    for executor in ("local", "Celery"):
        one, two = rates[executor, 1], rates[executor, 2]
        print(
            f"{executor}: {one:,.0f} a second, {two:,.0f} with two workers: {two / one:.2f} times"
        )
    print(f"Celery has {rates['Celery', 2] / rates['local', 2]:.0%} of the local pool's rate")


def growth() -> None:
    with fleet(2) as (url, client):
        small, large = (run(count, "--broker", url) for count in (100_000, 1_000_000))
        peak = client.info("memory")["used_memory_peak"] / 1e6
    print(f"100,000 rows: {small.wall:.0f} s, {small.megabytes:.0f} MB")
    print(f"1,000,000 rows: {large.wall:.0f} s, {large.megabytes:.0f} MB")
    each = (large.megabytes - small.megabytes) / 0.9
    print(f"{large.wall / small.wall:.1f} times the time, {each:.0f} bytes for each further puzzle")
    print(f"Redis at its peak: {peak:.0f} MB")


def workers_seconds(request: BankRequest) -> float:
    """The CPU time of a puzzle's generate and verify jobs, over an even mix of the bands."""
    costs = []
    for recipe, _ in request.shares(1):
        made = run_job("generate", addressed(request.variant, generate_request(recipe, 0, 2000)))
        rows = unpack(made["rows"])
        proved = run_job("verify", addressed(request.variant, verify_request(rows, brief=True)))
        costs.append((made["seconds"] + proved["seconds"]) / len(rows))
    return sum(costs) / len(costs)


def ceiling() -> None:
    count = 1_000_000
    with (
        fleet(1, [sys.executable, "-m", "benchmarks.replay"]) as (url, _),
        tempfile.TemporaryDirectory() as bank,
        open_executor(None, url) as executor,
    ):
        request = make_request("16x16", count, out=bank)
        workers_seconds(request)  # Arrow loads pandas on first use, if that is installed.
        core = workers_seconds(request)
        with BankWriter(request.out, request.variant) as writer:
            clocks = time.thread_time, time.process_time, time.perf_counter
            before = [clock() for clock in clocks]
            coordinate(executor, [BankSink(request, writer)])
            spent = [clock() - start for clock, start in zip(clocks, before, strict=True)]
    print(f"A puzzle takes a worker {core * 1e6:.0f} µs of CPU time, and the coordinator")
    measures = "of its loop's CPU time", "of CPU time on all its threads", "by the clock"
    for measure, seconds in zip(measures, spent, strict=True):
        each = seconds / count
        print(f"  {each * 1e6:.1f} µs {measure}: enough for {core / each:.0f} cores")


def main() -> None:
    parts = {part.__name__: part for part in (scaling, growth, ceiling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    print(machine())
    for name in [only] if only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
