"""One recipe's stream of new, proved rows, in the order of their attempts.

Jobs come back in any order. The stream sizes them, sends their rows to be proved, drops repeats and
excluded puzzles, and gives up if no new row comes for long.
"""

import logging
import math
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pipeline.bank.faults import digest_of, find_faults
from pipeline.bank.jobs import job_on, max_rows
from pipeline.bank.keys import Keys, KeySet, are_first, keys_of
from pipeline.bank.selection.puzzle_set import PuzzleSet
from pipeline.bank.verify_job import verify_request
from pipeline.execution.coordinator import Job
from pipeline.execution.executor import Capacity
from pipeline.execution.jobs import Message, unpack
from pipeline.generation.job import generate_request
from pipeline.generation.recipe import Recipe
from pipeline.generation.yield_stats import YieldStats
from pipeline.sudoku.variant import Variant

# A stream gives up after so many attempts, or so much work (some seconds' worth), without a new
# row. Both are counts, so it gives up at the same row on any machine.
GIVE_UP_ATTEMPTS = 1000
GIVE_UP_WORK = 3_000_000_000
GIVE_UP_WORK_ONCE_FOUND = 4 * GIVE_UP_WORK
# A stream has run out when so many puzzles in a row are repeats, or more in the last tenth of its
# share. It still goes on until all its attempts, at the latest ones' cost, come to
# GIVE_UP_WORK_ONCE_FOUND, which is time enough to exhaust a small grid.
GIVE_UP_REPEATS = 64
# The user's patience multiplies all these limits. An attempt that walks to a rare puzzle is long.
_MORE_WORK_FOR_WALKS = 10

_JOB_SECONDS = 1.0
_LANES = 32
_REPEATS_TO_WARN_AT = 0.5

log = logging.getLogger(__name__)


@dataclass
class _Batch:
    """The attempts of one generate job."""

    first: int
    count: int
    ready: bool = False
    rows: pa.Table = None
    keys: Keys = field(init=False)
    places: NDArray[np.int64] = field(init=False)
    """The number of each row's attempt, counted from the batch's first."""
    are_excluded: NDArray[np.bool_] = field(init=False)
    before: NDArray[np.int64] = field(init=False)
    """Running totals of the work done and the puzzles made, before each attempt and at the end."""
    is_disputed: bool = False
    """Whether the verify job's digest differs, so that the rows must be compared one by one."""

    def keep(self, kept: NDArray[np.bool_]) -> None:
        if not kept.all():
            self.rows, self.keys = self.rows.filter(kept), self.keys[kept]
            self.places, self.are_excluded = self.places[kept], self.are_excluded[kept]


class _Gaps(NamedTuple):
    """The stretches of attempts between new rows, with what each cost.

    They follow from the attempts alone, so a run that resumes counts the same gaps.
    """

    start: NDArray[np.int64]
    attempts: NDArray[np.int64]
    work: NDArray[np.int64]
    repeats: NDArray[np.int64]


class RecipeStream:
    """The rows of one recipe, until `share` of them are taken. `stored` has the bank's keys."""

    def __init__(
        self,
        variant: Variant,
        recipe: Recipe,
        share: int,
        stored: KeySet,
        distinct: str,
        barred_grids: pa.Array | None = None,
        patience: float = 1,
        excluded: PuzzleSet | None = None,
    ) -> None:
        self._barred_grids, self._patience = barred_grids, patience
        self._excluded, self._passed = excluded, KeySet()
        self._walks = recipe.aim(variant).walks
        # One walk fills every lane. Jigsaws cannot share theirs, and rules are set one by one.
        self._lanes = 1 if self._walks else 2 if variant.jigsaw or variant.words else _LANES
        self.recipe, self.key, self.share = recipe, recipe.key(variant), share
        self.taken = 0
        self.gave_up = False
        self.stats = YieldStats()
        self._variant, self._stored, self._distinct = variant, stored, distinct
        self._batches: deque[_Batch] = deque()
        self._to_verify: deque[_Batch] = deque()
        self._next_attempt = 0
        # The first attempt after the last row, and the work and repeats of finished batches since.
        self._gap_start, self._gap_cost = 0, (0, 0)
        self._repeats_before_next = np.zeros(0, np.int64)

    def resume(self, taken: int, next_attempt: int) -> None:
        self.taken = taken
        self._next_attempt = self._gap_start = max(self._next_attempt, next_attempt)

    @property
    def is_open(self) -> bool:
        return self.taken < self.share and not self.gave_up

    @property
    def expected(self) -> float:
        """How many rows there will be, once the jobs that are already sent are back."""
        rate = self._new_per_attempt
        return self.taken + sum(
            batch.count * rate if batch.rows is None else len(batch.rows) for batch in self._batches
        )

    @property
    def is_running_out(self) -> bool:
        """Whether fewer such puzzles may exist than the share asks for."""
        repeats = self.stats.share_of_repeats
        return repeats >= _REPEATS_TO_WARN_AT and self.fewest_there_are < self.share

    @property
    def fewest_there_are(self) -> int:
        """An estimate of how many such puzzles exist.

        If all puzzles came equally often, the share of repeats would be the share already found.
        """
        return round(self.taken / max(self.stats.share_of_repeats, 1e-9))

    @property
    def seconds_left(self) -> float | None:
        """The seconds that one core needs for the rest of the share; None until that is known."""
        if not self.is_open or self._rows_made >= self.share:
            return 0.0
        cost = self.stats.seconds_per_row
        return (
            None if cost is None or self.is_running_out else cost * (self.share - self._rows_made)
        )

    @property
    def _rows_made(self) -> int:
        return self.taken + sum(
            len(batch.rows) for batch in self._batches if batch.rows is not None
        )

    @property
    def _new_per_attempt(self) -> float:
        return max(self.stats.new_per_attempt, 1 / GIVE_UP_ATTEMPTS)

    def verify_job(self) -> Job | None:
        if not self._to_verify:
            return None
        batch = self._to_verify.popleft()
        request = verify_request(batch.rows, brief=not batch.is_disputed)
        return job_on(self._variant, "verify", request, partial(self._verified, batch))

    def generate_job(self, capacity: Capacity) -> Job | None:
        missing, rate = self.share - self.expected, self._new_per_attempt
        most_batches = 2 * capacity.window if self.stats.attempts else capacity.slots
        if missing <= 0 or len(self._batches) >= most_batches:
            return None
        lanes = self._lanes
        affordable = self.stats.attempts_within(_JOB_SECONDS, capacity.job_bytes)
        fair = max((self.share - self.taken) / rate / capacity.slots, lanes)
        wanted = min(missing / rate, fair, max(affordable, lanes))
        if rate < 1:
            # An attempt in every lane takes little longer than one, unless rating takes the time.
            wanted = max(wanted, min(lanes, affordable))
        batch = _Batch(self._next_attempt, min(math.ceil(wanted), max_rows(self._variant)))
        self._batches.append(batch)
        self._next_attempt += batch.count
        request = generate_request(self.recipe, batch.first, batch.count)
        return job_on(self._variant, "generate", request, partial(self._generated, batch))

    def _generated(self, batch: _Batch, result: Message) -> None:
        batch.rows = unpack(result["rows"])
        batch.keys, made = keys_of(batch.rows, self._distinct), len(batch.rows)
        batch.places = batch.rows["attempt"].to_numpy() - batch.first
        batch.before = np.zeros((2, batch.count + 1), np.int64)
        batch.before[0, 1:], batch.before[1, batch.places + 1] = (
            np.frombuffer(result["work"], "<i8"),
            1,
        )
        np.cumsum(batch.before, axis=1, out=batch.before)
        batch.are_excluded = np.zeros(made, bool)
        if self._excluded:
            variant, distinct = self._variant, self._distinct
            batch.are_excluded = self._excluded.holds(variant, batch.rows, distinct, confirm=False)
        self._drop_repeats(batch)
        if self._barred_grids:
            batch.keep(~np.array(pc.is_in(batch.rows["solution"], self._barred_grids), bool))
        excluded = int(batch.are_excluded.sum())
        self.stats.add_batch(batch.count, made, len(batch.rows) - excluded, result, excluded)
        if len(batch.rows):
            self._to_verify.append(batch)
        else:
            batch.ready = True

    def _verified(self, batch: _Batch, result: Message) -> None:
        self.stats.add_proofs(len(batch.rows), result)
        if "rows" in result:
            sound = np.ones(len(batch.rows), bool)
            for row, fault in find_faults(batch.rows, unpack(result["rows"])).items():
                log.warning(
                    "Left out attempt %s: the puzzle %s.", batch.rows["attempt"][row], fault
                )
                sound[row] = False
            batch.keep(sound)
        elif result["digest"] != digest_of(batch.rows):
            batch.is_disputed = True
            self._to_verify.append(batch)
            return
        batch.keep(are_first(batch.keys))
        batch.ready = True

    def next_keys(self) -> Keys:
        """The keys of the next rows that are not in the bank; none if they are still to come."""
        while self._batches and (batch := self._batches[0]).ready:
            self._drop_repeats(batch)
            gaps = self._gaps(batch)
            late = self._are_too_long(gaps, batch)
            in_time = int(late.argmax()) if late.any() else len(late)
            if in_time > len(batch.rows) == 0:
                self._batches.popleft()
                self._gap_cost = gaps.work[0], gaps.repeats[0]
                continue
            are_excluded = batch.are_excluded[:in_time]
            # An excluded puzzle shows that there are more to find, though only the first time.
            if passed := _leading(are_excluded):
                self._passed.add(batch.keys[:passed])
                self._remove_first(batch, passed)
                continue
            self.gave_up, self._repeats_before_next = in_time == 0, gaps.repeats
            return batch.keys[: min(_leading(~are_excluded), self.share - self.taken)]
        return np.zeros(0, np.uint64)

    def take(self, count: int) -> pa.Table:
        """Take the first of the rows whose keys `next_keys` gave."""
        self.taken += count
        self.stats.add_taken(self._repeats_before_next[:count])
        return self._remove_first(self._batches[0], count)

    def _remove_first(self, batch: _Batch, count: int) -> pa.Table:
        self._gap_start, self._gap_cost = batch.first + int(batch.places[count - 1]) + 1, (0, 0)
        first = batch.rows[:count]
        batch.rows, batch.keys, batch.places = (
            batch.rows[count:],
            batch.keys[count:],
            batch.places[count:],
        )
        batch.are_excluded = batch.are_excluded[count:]
        return first

    def _drop_repeats(self, batch: _Batch) -> None:
        batch.keep(~self._stored.contains(batch.keys))
        if self._excluded:
            batch.keep(~self._passed.contains(batch.keys))

    def _gaps(self, batch: _Batch) -> _Gaps:
        """The gap before each of the batch's rows, and the gap before its end."""
        ends = np.append(batch.places, batch.count)
        starts = np.append(self._gap_start - batch.first, batch.places + 1)
        counts = batch.before.take(ends, axis=1) - batch.before.take(np.maximum(starts, 0), axis=1)
        counts[:, 0] += self._gap_cost
        return _Gaps(batch.first + starts, ends - starts, *counts)

    def _are_too_long(self, gaps: _Gaps, batch: _Batch) -> NDArray[np.bool_]:
        """Which gaps are long enough to give up in.

        A gap that is too long stays so as it grows, so the jobs' sizes make no difference.
        """
        taken = self.taken + np.append(0, np.cumsum(~batch.are_excluded))
        attempts, work, repeats = (counts / self._patience for counts in gaps[1:])
        if self._walks:
            work = work / _MORE_WORK_FOR_WALKS
        late: NDArray[np.bool_] = attempts > GIVE_UP_ATTEMPTS
        late |= work > np.where(taken, GIVE_UP_WORK_ONCE_FOUND, GIVE_UP_WORK)
        if repeats.max() > GIVE_UP_REPEATS:
            nearly_there = self.share / 10 / np.maximum(self.share - taken, 1)
            has_collapsed = repeats > GIVE_UP_REPEATS * np.maximum(nearly_there, 1)
            has_cost_much = work / GIVE_UP_REPEATS * gaps.start > GIVE_UP_WORK_ONCE_FOUND
            late |= has_collapsed & has_cost_much
        return late


def _leading(truths: NDArray[np.bool_]) -> int:
    """How many are true before the first that is false."""
    return len(truths) if truths.all() else int(truths.argmin())
