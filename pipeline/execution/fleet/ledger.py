"""What a fleet keeps in Redis beside Celery's queue. Every key but two small ones expires.

    pipeline:job:TICKET     `queued`, then `running` on a short lease, then `done`
    pipeline:request:TICKET the job's request; Celery's message carries only its kind and ticket
    pipeline:replies:RUN    a run's results, in a list that its coordinator blocks on
    pipeline:sent:QUEUE     how many jobs were ever sent, which gives each its place in the queue
    pipeline:worker:NAME    a worker's versions and size, on a short lease
    pipeline:workers        the workers' names
    pipeline:proved:SECOND  the puzzles proved in that second

Celery's result backend would need polling for each job, and cannot tell a slow job from a lost one.
Its messages would wrap each request in base64 and JSON, at a fifth of the coordinator's time.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgpack
import redis

from pipeline.execution.executor import Reply
from pipeline.execution.fleet.broker import QUEUE
from pipeline.jobs.messages import Message

LEASE_SECONDS = 6
RENEWAL_SECONDS = 1.0
QUEUED, RUNNING, DONE = b"queued", b"running", b"done"

_QUEUED_SECONDS = 3600
_REPLY_SECONDS = 600
_RATE_SECONDS = 10
_SENT = f"pipeline:sent:{QUEUE}"
_WORKERS = "pipeline:workers"


class WorkerCard(NamedTuple):
    name: str
    version: str
    engine: int
    vector_level: str
    slots: int


def _job(ticket: str) -> str:
    return f"pipeline:job:{ticket}"


def _request(ticket: str) -> str:
    return f"pipeline:request:{ticket}"


def _replies(run: str) -> str:
    return f"pipeline:replies:{run}"


class Ledger:
    def __init__(self, client: redis.Redis) -> None:
        self._redis: Any = client  # Its annotations cannot tell the blocking client from the other.

    # The coordinator's side. A ticket is the run's name, a dot and a number.

    def enter(self, ticket: str, request: Message) -> int:
        """Record a job that is about to be sent, and return its place in the queue."""
        steps = self._redis.pipeline().set(_job(ticket), QUEUED, ex=_QUEUED_SECONDS).incr(_SENT)
        steps.set(_request(ticket), msgpack.packb(request), ex=_QUEUED_SECONDS)
        return int(steps.execute()[1])

    def states(self, tickets: Sequence[str]) -> tuple[list[bytes | None], int]:
        """Each job's state, and the last place that has left the queue."""
        steps = self._redis.pipeline().mget(list(map(_job, tickets))).get(_SENT).llen(QUEUE)
        states, sent, waiting = steps.execute()
        return states, int(sent or 0) - waiting

    def take_replies(self, run: str, seconds: float) -> list[Reply]:
        popped = self._redis.blpop(_replies(run), max(seconds, 0.01))
        return [Reply(*msgpack.unpackb(popped[1]))] if popped else []

    def strike(self, tickets: Sequence[str], run: str | None = None) -> None:
        """Forget jobs, and perhaps a run. A worker skips or stops a job that is not recorded."""
        if keys := [
            *map(_job, tickets),
            *map(_request, tickets),
            *([_replies(run)] if run else []),
        ]:
            self._redis.unlink(*keys)

    # The worker's side.

    def take_request(self, ticket: str) -> Message | None:
        """Start a job's lease. None if nobody waits for the job, or it has been taken before."""
        request, _ = self._redis.pipeline().get(_request(ticket)).unlink(_request(ticket)).execute()
        return msgpack.unpackb(request) if request and self.hold(ticket) else None

    def hold(self, ticket: str) -> bool:
        """Renew a job's lease. False if nobody waits for the job any more."""
        return bool(self._redis.set(_job(ticket), RUNNING, xx=True, ex=LEASE_SECONDS))

    def reply(self, reply: Reply) -> None:
        replies = _replies(reply.ticket.rpartition(".")[0])
        tally = f"pipeline:proved:{self._redis.time()[0]}"
        steps = self._redis.pipeline()
        steps.rpush(replies, msgpack.packb((reply.ticket, reply.result, reply.error)))
        steps.expire(replies, _REPLY_SECONDS).set(
            _job(reply.ticket), DONE, xx=True, ex=_REPLY_SECONDS
        )
        steps.incrby(tally, (reply.result or {}).get("proved", 0)).expire(tally, 2 * _RATE_SECONDS)
        steps.execute()

    def show_card(self, card: WorkerCard) -> None:
        steps = self._redis.pipeline().sadd(_WORKERS, card.name)
        steps.set(f"pipeline:worker:{card.name}", json.dumps(card._asdict()), ex=LEASE_SECONDS)
        steps.execute()

    def withdraw_card(self, name: str) -> None:
        self._redis.unlink(f"pipeline:worker:{name}")

    # Anyone's.

    def workers(self) -> list[WorkerCard]:
        names = sorted(name.decode() for name in self._redis.smembers(_WORKERS))
        cards = self._redis.mget([f"pipeline:worker:{name}" for name in names]) if names else []
        if gone := [name for name, card in zip(names, cards, strict=True) if not card]:
            self._redis.srem(_WORKERS, *gone)
        present = map(json.loads, filter(None, cards))
        return [WorkerCard._make(card[field] for field in WorkerCard._fields) for card in present]

    def queue_depth(self) -> int:
        return int(self._redis.llen(QUEUE))

    def rate(self) -> float:
        """Puzzles proved in a second, over the last ten whole seconds."""
        now = self._redis.time()[0]
        tallies = self._redis.mget(
            [f"pipeline:proved:{s}" for s in range(now - _RATE_SECONDS, now)]
        )
        return sum(map(int, filter(None, tallies))) / _RATE_SECONDS
