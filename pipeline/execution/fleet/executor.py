"""The executor for many machines: Celery workers on Redis. It sends their tasks by name.

A job is lost when its record is gone (its worker stopped renewing the lease, or Redis came back
empty), or when it left the queue and nobody started it. A job that merely waits its turn in a busy
queue, or runs long, is never resent.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TypeVar

import kombu.exceptions
import redis
from celery import Celery

from pipeline.errors import RunError
from pipeline.execution.executor import Executor, Reply
from pipeline.execution.fleet.broker import QUEUE, TASK_PREFIX, Broker
from pipeline.execution.fleet.ledger import LEASE_SECONDS, QUEUED, Ledger
from pipeline.jobs.messages import Message
from pipeline.kernel import ENGINE_VERSION

_REVIEW_SECONDS = 0.5
_RETRY_SECONDS = 0.3
_BROKER_ERRORS = (redis.RedisError, kombu.exceptions.OperationalError, OSError)

Value = TypeVar("Value")
log = logging.getLogger(__name__)


@dataclass
class _Sent:
    place: int
    left_queue_at: float | None = None


class Fleet(Executor):
    def __init__(self, url: str, wait: float) -> None:
        self._broker, self._wait = Broker.at(url), wait
        self._client = self._broker.reach()
        self._ledger = Ledger(self._client)
        self._app = Celery(set_as_current=False)
        self._app.conf.update(self._broker.celery_settings())
        self._connect()
        self._run, self._numbers = secrets.token_hex(8), count()
        self._sent: dict[str, _Sent] = {}
        self._slots, self._reviewed_at = 0, 0.0
        self._deserted_at: float | None = None
        self._patiently(self._count_workers)

    @property
    def slots(self) -> int:
        return max(self._slots, 1)

    def submit(self, kind: str, request: Message) -> str:
        ticket = f"{self._run}.{next(self._numbers)}"
        self._patiently(partial(self._send, ticket, kind, request))
        return ticket

    def collect(self, seconds: float) -> list[Reply]:
        replies = self._patiently(partial(self._ledger.take_replies, self._run, seconds))
        self._forget(replies)
        if time.monotonic() - self._reviewed_at > _REVIEW_SECONDS:
            self._reviewed_at = time.monotonic()
            self._patiently(self._count_workers)
            lost = self._patiently(self._lost_jobs)
            self._forget(lost)
            replies += lost
        return replies

    def close(self) -> None:
        # An interrupted run must end soon even if the broker has frozen, so this is not waited for.
        tidying = threading.Thread(target=self._tidy_up, daemon=True)
        tidying.start()
        tidying.join(_RETRY_SECONDS)

    def _tidy_up(self) -> None:
        with suppress(*_BROKER_ERRORS):
            self._ledger.strike(list(self._sent), self._run)
            self._client.close()
            self._connection.release()

    def _connect(self) -> None:
        options = {"max_retries": 0}  # Waiting for the broker is done in one place, `_patiently`.
        self._connection = self._app.connection_for_write(
            self._broker.url, transport_options=options
        )

    def _send(self, ticket: str, kind: str, request: Message) -> None:
        self._sent[ticket] = _Sent(self._ledger.enter(ticket, request))
        try:
            self._app.send_task(
                TASK_PREFIX + kind,
                task_id=ticket,
                queue=QUEUE,
                connection=self._connection,
                retry=False,
                ignore_result=True,
            )
        except _BROKER_ERRORS:
            self._connection.collect()
            self._connect()
            raise

    def _forget(self, replies: list[Reply]) -> None:
        tickets = [reply.ticket for reply in replies if self._sent.pop(reply.ticket, None)]
        self._patiently(partial(self._ledger.strike, tickets))

    def _lost_jobs(self) -> list[Reply]:
        if not self._sent:
            return []
        states, last_to_leave = self._ledger.states(list(self._sent))
        lost, now = [], time.monotonic()
        for (ticket, sent), state in zip(self._sent.items(), states, strict=True):
            in_limbo = state == QUEUED and sent.place <= last_to_leave
            sent.left_queue_at = (sent.left_queue_at or now) if in_limbo else None
            if state is None or now - (sent.left_queue_at or now) > LEASE_SECONDS:
                lost.append(Reply(ticket))
        return lost

    def _count_workers(self) -> None:
        workers = self._ledger.workers()
        self._slots = sum(card.slots for card in workers if card.engine == ENGINE_VERSION)
        if self._slots:
            self._deserted_at = None
            return
        cause, way_out = (
            f"No workers are connected to {self._broker}",
            "Start one with `pipeline worker`.",
        )
        if workers:
            engines = " and ".join(sorted({str(card.engine) for card in workers}))
            cause = f"The workers have engine {engines}, and this run needs {ENGINE_VERSION}"
            way_out = "Install the same version of pipeline on both."
        if self._deserted_at is None:
            self._deserted_at = time.monotonic()
            log.warning("%s. Waiting up to %g seconds.", cause, self._wait)
        elif self._sent and time.monotonic() - self._deserted_at > self._wait:
            raise RunError(f"{cause}, after {self._wait:g} seconds. {way_out}")

    def _patiently(self, step: Callable[[], Value]) -> Value:
        """Take a step that needs the broker, waiting for it to come back if it has gone."""
        lost_at = None
        while True:
            try:
                return step()
            except _BROKER_ERRORS as error:
                cause = f"The broker at {self._broker} failed ({self._broker.scrub(error)})"
                if lost_at is None:
                    lost_at = time.monotonic()
                    log.warning("%s. Waiting up to %g seconds.", cause, self._wait)
                elif time.monotonic() - lost_at > self._wait:
                    raise RunError(
                        f"{cause} for {self._wait:g} seconds. Start Redis again."
                    ) from None
                time.sleep(_RETRY_SECONDS)
