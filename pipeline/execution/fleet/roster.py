"""Who is in a fleet. Each worker and run shows a card, on a short lease.

pipeline:worker:NAME  a worker's versions and size; pipeline:workers has their names
pipeline:run:NAME     a run's progress; pipeline:runs has their names
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import redis

from pipeline.execution.executor import Progress
from pipeline.execution.fleet.broker import PROTOCOL
from pipeline.kernel import ENGINE_VERSION

_CARD_SECONDS = 10  # Long enough for Celery to reconnect over a slow link.


class WorkerCard(NamedTuple):
    name: str
    version: str
    engine: int
    vector_level: str
    slots: int
    protocol: int

    @property
    def is_usable(self) -> bool:
        return (self.engine, self.protocol) == (ENGINE_VERSION, PROTOCOL)


class RunCard(NamedTuple):
    name: str
    coordinator: str
    """Its host and process."""
    banks: Sequence[Progress]


class Roster:
    def __init__(self, client: redis.Redis) -> None:
        self._redis: Any = client

    def show_worker(self, card: WorkerCard) -> None:
        self._show("worker", card.name, card._asdict())

    def workers(self) -> list[WorkerCard]:
        fields = WorkerCard._fields
        cards = (card for card in self._cards("worker") if card.keys() >= set(fields))
        return [WorkerCard._make(card[field] for field in fields) for card in cards]

    def show_run(self, card: RunCard) -> None:
        banks = [bank._asdict() for bank in card.banks]
        self._show("run", card.name, card._asdict() | {"banks": banks})

    def runs(self) -> list[RunCard]:
        return [
            RunCard(
                card["name"],
                card["coordinator"],
                [Progress._make(map(bank.get, Progress._fields)) for bank in card["banks"]],
            )
            for card in self._cards("run")
        ]

    def withdraw(self, card: WorkerCard | RunCard) -> None:
        kind = "run" if isinstance(card, RunCard) else "worker"
        steps = self._redis.pipeline(transaction=False).unlink(f"pipeline:{kind}:{card.name}")
        steps.srem(f"pipeline:{kind}s", card.name).execute()

    def _show(self, kind: str, name: str, card: dict[str, Any]) -> None:
        key = f"pipeline:{kind}:{name}"
        # A full Redis takes no new card, but it still renews the old one.
        steps = self._redis.pipeline(transaction=False).expire(key, _CARD_SECONDS)
        steps.set(key, json.dumps(card), ex=_CARD_SECONDS).sadd(f"pipeline:{kind}s", name).execute()

    def _cards(self, kind: str) -> list[dict[str, Any]]:
        names = sorted(name.decode() for name in self._redis.smembers(f"pipeline:{kind}s"))
        cards = self._redis.mget([f"pipeline:{kind}:{name}" for name in names]) if names else []
        if gone := [name for name, card in zip(names, cards, strict=True) if not card]:
            self._redis.srem(f"pipeline:{kind}s", *gone)
        return [json.loads(card) for card in cards if card]
