"""A worker's own connection to Redis, for requests and results. Celery has another."""

import os
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import redis

from pipeline.execution.fleet.broker import Broker
from pipeline.execution.fleet.job_store import LEASE_SECONDS, JobStore
from pipeline.retrying import Failure, retry
from workers.settings import worker_settings

Value = TypeVar("Value")

_RETRY_SECONDS = 0.2
_PASSING_ERRORS = (redis.ConnectionError, redis.TimeoutError, redis.exceptions.OutOfMemoryError)


@cache
def broker() -> Broker:
    return Broker.at(worker_settings().broker)


@cache
def _connection_of(process: int) -> tuple[redis.Redis, JobStore]:
    """The connection of one process, since a connection must not be shared across a fork."""
    client = broker().client()
    return client, JobStore(client, _with_retries)


def client() -> redis.Redis:
    return _connection_of(os.getpid())[0]


def job_store() -> JobStore:
    return _connection_of(os.getpid())[1]


def _with_retries(step: Callable[[], Value]) -> Value:
    """Call Redis, and try again for as long as the job's lease may still hold."""

    def pause_after(failure: Failure) -> float:
        if failure.seconds > LEASE_SECONDS:
            raise failure.error
        return _RETRY_SECONDS

    return retry(step, _PASSING_ERRORS, pause_after)
