"""The jobs in Redis, beside Celery's queue. Every key but the count expires.

    pipeline:job:TICKET      `queued`, then `running` on a short lease
    pipeline:request:TICKET  the job's request; Celery's message carries only its kind and ticket
    pipeline:result:NAME     a result, until its coordinator has all of it
    pipeline:notices:RUN     a stream that says which of a run's jobs have ended, and how
    pipeline:sent:QUEUE      how many jobs were ever sent, which gives each its place in the queue
    pipeline:proved:SECOND   the puzzles proved in that second

Nothing is removed by being read, and every step may be taken twice, so a step whose connection is
cut is simply taken again. Celery's result backend would need polling for each job, and cannot tell
a slow job from a lost one.
"""

import json
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import msgpack
import redis

from pipeline.execution.fleet.broker import QUEUE, TASK_PREFIX
from pipeline.execution.fleet.transfer import ChunkedTransfer, Retrier, once

LEASE_SECONDS = 6
RENEWAL_SECONDS = 1.0
QUEUED, RUNNING = b"queued", b"running"

_QUEUED_SECONDS = 3600
_RESULT_SECONDS = 600
_RATE_SECONDS = 10
_SENT = f"pipeline:sent:{QUEUE}"


class Notice(NamedTuple):
    """A worker's message that a job has ended: with a result, an error, or a failed delivery."""

    ticket: str
    speed: float
    """The speed of the worker's link to Redis, in bytes a second."""
    result: str | None = None
    """The result's key in Redis."""
    error: str | None = None
    trouble: tuple[str, str] | None = None


def _job(ticket: str) -> str:
    return f"pipeline:job:{ticket}"


def _request(ticket: str) -> str:
    return f"pipeline:request:{ticket}"


def _notices(run: str) -> str:
    return f"pipeline:notices:{run}"


def _task_message(kind: str, ticket: str) -> str:
    """A task in version 2 of Celery's protocol.

    Celery's `send_task` would take a fifth of the coordinator's time, open a connection of its own,
    and take settings from the environment.
    """
    delivery = {"exchange": "", "routing_key": QUEUE}
    return json.dumps(
        {
            "headers": {"task": TASK_PREFIX + kind, "id": ticket},
            "properties": {"delivery_tag": secrets.token_hex(8), "delivery_info": delivery},
            "content-type": "application/json",
            "content-encoding": "utf-8",
            "body": "[[], {}, {}]",
        }
    )


class JobStore:
    def __init__(self, client: redis.Redis, with_retries: Retrier = once) -> None:
        self._redis: Any = client  # redis-py's types mix up its blocking and async clients.
        self._with_retries = with_retries
        self.transfer = ChunkedTransfer(client, with_retries)

    # The coordinator's side. A ticket is the run's name, a dot and a number.

    def send(self, ticket: str, kind: str, request: bytes) -> int | None:
        """Queue a job, and return its place in the queue; None if Redis dropped the request."""

        def enter() -> int:
            steps = self._redis.pipeline().incr(_SENT).set(_job(ticket), QUEUED, ex=_QUEUED_SECONDS)
            return int(steps.lpush(QUEUE, _task_message(kind, ticket)).execute()[0])

        is_whole = self.transfer.put(_request(ticket), request, _QUEUED_SECONDS)
        return self._with_retries(enter) if is_whole else None

    def states(self, tickets: Sequence[str]) -> tuple[list[bytes | None], int]:
        """Each job's state, and the place of the last job that has left the queue."""

        def read() -> Any:
            steps = self._redis.pipeline(transaction=False).mget(list(map(_job, tickets)))
            return steps.get(_SENT).llen(QUEUE).execute()

        states, sent, waiting = self._with_retries(read)
        return states, int(sent or 0) - waiting

    def notices(self, run: str, seconds: float) -> dict[bytes, Notice]:
        """A run's notices by their ids, after waiting at most `seconds` for one."""
        read = partial(self._redis.xread, {_notices(run): 0}, block=max(int(1000 * seconds), 1))
        return {
            name: Notice(*msgpack.unpackb(fields[b"notice"]))
            for _, entries in self._with_retries(read)
            for name, fields in entries
        }

    def forget(
        self, tickets: Sequence[str], run: str = "", notices: dict[bytes, Notice] | None = None
    ) -> None:
        """Delete jobs, and notices with their results. A worker skips or stops a deleted job."""
        results = [notice.result for notice in (notices or {}).values() if notice.result]

        def remove() -> None:
            steps = self._redis.pipeline(transaction=False)
            if keys := [*map(_job, tickets), *map(_request, tickets), *results]:
                steps.unlink(*keys)
            if notices:
                steps.xdel(_notices(run), *notices)
            steps.execute()

        self._with_retries(remove)

    def forget_run(self, run: str, tickets: Sequence[str]) -> None:
        self.forget(tickets)
        self.forget([], run, self.notices(run, 0))
        self._redis.unlink(_notices(run))

    # The worker's side.

    def start(self, ticket: str) -> bool:
        """Start a job's lease. False if nobody waits for the job."""
        lease = partial(self._redis.set, _job(ticket), RUNNING, xx=True, ex=LEASE_SECONDS)
        return bool(self._with_retries(lease))

    def hold(self, ticket: str) -> bool:
        """Renew a job's lease, even in a full Redis. False if nobody waits for the job any more."""
        return bool(self._redis.expire(_job(ticket), LEASE_SECONDS))

    def request(self, ticket: str) -> bytes | None:
        return self.transfer.get(_request(ticket))

    def put_result(self, ticket: str, result: bytes) -> str | None:
        """Store a job's result and return its key; None if Redis dropped it."""
        key = f"pipeline:result:{ticket}.{secrets.token_hex(4)}"  # The job may be running twice.
        try:
            return key if self.transfer.put(key, result, _RESULT_SECONDS) else None
        except redis.ResponseError:
            self._redis.unlink(key)  # A full Redis needs the room, if only for the notice.
            raise

    def post(self, notice: Notice, proved: int = 0) -> None:
        """Tell the coordinator that a job has ended, and count the puzzles that it proved."""
        stream = _notices(notice.ticket.rpartition(".")[0])

        def add() -> None:
            steps = self._redis.pipeline().xadd(stream, {"notice": msgpack.packb(notice)})
            if proved:
                counter = f"pipeline:proved:{self._redis.time()[0]}"
                steps.incrby(counter, proved).expire(counter, 2 * _RATE_SECONDS)
            steps.expire(stream, _RESULT_SECONDS).execute()

        self._with_retries(add)

    # For `pipeline status`.

    def queue_depth(self) -> int:
        return int(self._redis.llen(QUEUE))

    def rate(self) -> float:
        """Puzzles proved in a second, over the last ten whole seconds."""
        now = self._redis.time()[0]
        counters = self._redis.mget(
            [f"pipeline:proved:{s}" for s in range(now - _RATE_SECONDS, now)]
        )
        return sum(map(int, filter(None, counters))) / _RATE_SECONDS
