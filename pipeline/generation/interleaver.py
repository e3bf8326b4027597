"""Merging the streams of a request's bands into one fixed order.

In each turn every band gives one row, easiest first, whichever band's jobs come back sooner.
"""

import logging
from abc import abstractmethod

import numpy as np
import pyarrow as pa

from pipeline.bank import Bank
from pipeline.bank.keys import are_first, keys_in, keys_of
from pipeline.bank.part_queue import Assembled
from pipeline.bank.records import RecipeRows, in_turn
from pipeline.execution.coordinator import Job, JobSource, Workload
from pipeline.execution.executor import Capacity
from pipeline.generation.exclusions import KeptOut
from pipeline.generation.request import BankRequest
from pipeline.generation.shortfall import explain_shortfall, warn_of_running_out
from pipeline.generation.stream import RecipeStream
from pipeline.sudoku.variant import Variant

Round = dict[RecipeStream, tuple[int, pa.Table]]
"""Some turns that are taken together: for each stream, the first turn's number and the rows."""

log = logging.getLogger(__name__)


class Interleaver(JobSource):
    """Takes a request's rows in order. A subclass says where they go."""

    def __init__(
        self, request: BankRequest, variant: Variant, seed: int, own: list[Bank], kept_out: KeptOut
    ) -> None:
        self.request, self.seed = request, seed
        self._stored = keys_in(own, request.distinct)
        grids = None
        if request.sample:
            if request.sample.warning:
                log.warning(
                    "%s: %s",
                    request.out,
                    request.sample.warning,
                    extra={"facts": {"bank": str(request.out)}},
                )
            self._stored.add_new(keys_of(request.sample.rows, request.distinct))
            grids = request.sample.rows["solution"].combine_chunks()
        self.streams = [
            RecipeStream(
                variant,
                recipe,
                share,
                self._stored,
                request.distinct,
                grids,
                request.patience,
                kept_out.puzzles,
            )
            for recipe, share in request.shares(self.seed)
        ]
        for stream in self.streams:
            # An excluded bank of the same seed holds what those attempts would give.
            stream.resume(0, kept_out.attempts[stream.key])
        self.label, self.total = str(request.out), request.count
        self._running_out: set[RecipeStream] = set()

    @abstractmethod
    def _keep(self, round: Round, rows: int) -> None: ...

    def shortfalls(self) -> list[str]:
        return [explain_shortfall(self.request, each) for each in self.streams if each.gave_up]

    def workload(self) -> Workload:
        """Each band's rows count at their own cost, which may differ a thousandfold."""
        lefts = [left for stream in self.streams if (left := stream.seconds_left) is not None]
        return Workload(self.spent, sum(lefts) if len(lefts) == len(self.streams) else None)

    def next_job(self, capacity: Capacity) -> Job | None:
        streams = [stream for stream in self.streams if stream.is_open]
        for stream in streams:
            if job := stream.verify_job():
                return job
        # Rows can be taken only as fast as the band that is furthest behind makes them.
        for stream in sorted(streams, key=lambda stream: stream.expected):
            if job := stream.generate_job(capacity):
                return job
        return None

    def advance(self) -> bool:
        while self._take_round():
            pass
        for stream in self.streams:
            if stream.is_open and stream.is_running_out and stream not in self._running_out:
                self._running_out.add(stream)
                log.warning("%s", warn_of_running_out(self.request, stream))
        return not any(stream.is_open for stream in self.streams)

    def _take_round(self) -> bool:
        """Take as many whole turns as are ready. Returns whether it is worth trying again."""
        streams = [stream for stream in self.streams if stream.is_open]
        turn = min((stream.taken for stream in streams), default=0)
        due = [stream for stream in streams if stream.taken == turn]
        ready = []
        for stream in due:
            ready.append(stream.next_keys())
            if not len(ready[-1]):
                return stream.gave_up
        if not due:
            return False
        leads = [stream.taken - turn for stream in streams if stream.taken > turn]
        turns = min([*map(len, ready), *leads])
        keys = np.stack([each[:turns] for each in ready], axis=1)
        # Two bands may have found one puzzle. The first gets it, so stop before the second.
        if not (fresh := are_first(keys.ravel())).all():
            turns = int(fresh.argmin()) // len(due)
            keys = keys[:turns] if turns else keys[:1, :1]
        self._stored.add(keys.ravel())
        # A round is stored in one step, so an interrupt never leaves half of one.
        round = {stream: (turn, stream.take(len(keys))) for stream in due[: keys.shape[1]]}
        self._keep(round, keys.size)
        self.done += keys.size
        return True

    def _assemble(self, rounds: list[Round]) -> Assembled:
        by_recipe, tables = [], []
        for stream in self.streams:
            if taken := [round[stream] for round in rounds if stream in round]:
                tables.append(pa.concat_tables(rows for _, rows in taken))
                by_recipe.append(
                    RecipeRows.of(stream.key, taken[0][0], tables[-1]["attempt"].to_numpy())
                )
        return Assembled(in_turn(by_recipe, tables), by_recipe)
