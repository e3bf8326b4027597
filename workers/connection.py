"""A worker's own way to Redis, beside Celery's."""

import os
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import redis

from pipeline.execution.fleet.broker import Broker
from pipeline.execution.fleet.ledger import LEASE_SECONDS, Ledger
from workers.settings import worker_settings

Value = TypeVar("Value")

_RETRY_SECONDS = 0.2


@cache
def broker() -> Broker:
    return Broker.at(worker_settings().broker)


@cache
def _connection_of(process: int) -> tuple[redis.Redis, Ledger]:
    """A connection must not be shared across a fork."""
    client = broker().client()
    return client, Ledger(client, _patiently)


def client() -> redis.Redis:
    return _connection_of(os.getpid())[0]


def ledger() -> Ledger:
    return _connection_of(os.getpid())[1]


def _patiently(step: Callable[[], Value]) -> Value:
    """Try again while the job's lease may still hold, unless Redis has said no for good."""
    deadline = None
    while True:
        try:
            return step()
        except (redis.ConnectionError, redis.TimeoutError, redis.exceptions.OutOfMemoryError):
            deadline = deadline or time.monotonic() + LEASE_SECONDS
            if time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
