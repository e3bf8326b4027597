"""A fleet at one moment."""

from typing import NamedTuple, Self

import redis

from pipeline.execution.executor import Progress
from pipeline.execution.fleet.ledger import Ledger
from pipeline.execution.fleet.roster import Roster, RunCard, WorkerCard


class Status(NamedTuple):
    workers: list[WorkerCard]
    runs: list[RunCard]
    queue_depth: int
    puzzles_per_second: float

    @classmethod
    def read(cls, client: redis.Redis) -> Self:
        roster, ledger = Roster(client), Ledger(client)
        return cls(roster.workers(), roster.runs(), ledger.queue_depth(), ledger.rate())

    @property
    def banks(self) -> list[tuple[RunCard, Progress]]:
        return [(run, bank) for run in self.runs for bank in run.banks]

    @property
    def core_seconds_left(self) -> float:
        """Of the banks for which it can be told."""
        return sum(bank.core_seconds_left or 0.0 for _, bank in self.banks)
