"""One recipe's good attempts, in order, however its jobs come back."""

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
from pipeline.generation.findings import Findings
from pipeline.generation.job import generate_request
from pipeline.generation.recipe import Recipe
from pipeline.sudoku.variant import Variant

# A recipe gives up after so many attempts, or so much work (some seconds' worth), without a new
# row. Both are counts, so it gives up at the same row on any machine.
DRY_ATTEMPTS = 1000
DRY_WORK = 3_000_000_000
DRY_WORK_ONCE_FOUND = 4 * DRY_WORK
# It has run out when so many puzzles running are repeats, or more in the last tenth of its share.
# But it goes on until all its attempts, at the latest ones' cost, come to DRY_WORK_ONCE_FOUND,
# which is time enough to exhaust a small grid.
DRY_REPEATS = 64
# The user's patience multiplies all three. A walk is long, so those that walk get more work.
_DRY_WORK_OF_WALKS = 10

_JOB_SECONDS = 1.0
_LANES = 32
_REPEATS_TO_WARN_AT = 0.5

log = logging.getLogger(__name__)


@dataclass
class _Lot:
    """The attempts of one generate job."""

    first: int
    count: int
    ready: bool = False
    rows: pa.Table = None
    keys: Keys = field(init=False)
    places: NDArray[np.int64] = field(init=False)
    """Of its rows, among its attempts."""
    are_excluded: NDArray[np.bool_] = field(init=False)
    before: NDArray[np.int64] = field(init=False)
    """The work done and the puzzles made before each of its attempts, and then in all."""
    is_disputed: bool = False
    """Its digest differs from the verify job's, so its rows are compared one by one."""

    def keep(self, kept: NDArray[np.bool_]) -> None:
        if not kept.all():
            self.rows, self.keys = self.rows.filter(kept), self.keys[kept]
            self.places, self.are_excluded = self.places[kept], self.are_excluded[kept]


class _Spells(NamedTuple):
    """Runs of attempts that gave no new row. A run that resumes can count them all again."""

    start: NDArray[np.int64]
    attempts: NDArray[np.int64]
    work: NDArray[np.int64]
    repeats: NDArray[np.int64]


class Supply:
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
        self.dealt = 0
        self.gave_up = False
        self.findings = Findings()
        self._variant, self._stored, self._distinct = variant, stored, distinct
        self._lots: deque[_Lot] = deque()
        self._to_verify: deque[_Lot] = deque()
        self._next_attempt = 0
        # The first attempt after the last row, and the work and repeats from there to the lots.
        self._dry_since, self._dry = 0, (0, 0)
        self._repeats_on_offer = np.zeros(0, np.int64)

    def resume(self, dealt: int, next_attempt: int) -> None:
        self.dealt = dealt
        self._next_attempt = self._dry_since = max(self._next_attempt, next_attempt)

    @property
    def is_open(self) -> bool:
        return self.dealt < self.share and not self.gave_up

    @property
    def expected(self) -> float:
        """The rows that there will be once the jobs already sent are back."""
        rate = self._new_per_attempt
        return self.dealt + sum(
            lot.count * rate if lot.rows is None else len(lot.rows) for lot in self._lots
        )

    @property
    def is_running_out(self) -> bool:
        """Whether the puzzles that there are may not make up the share."""
        repeats = self.findings.share_of_repeats
        return repeats >= _REPEATS_TO_WARN_AT and self.fewest_there_are < self.share

    @property
    def fewest_there_are(self) -> int:
        """If all puzzles came as often, those found would be the share of them that repeats."""
        return round(self.dealt / max(self.findings.share_of_repeats, 1e-9))

    @property
    def seconds_left(self) -> float | None:
        """Of one core; None while it cannot be told."""
        if not self.is_open or self._in_hand >= self.share:
            return 0.0
        cost = self.findings.seconds_per_row
        return None if cost is None or self.is_running_out else cost * (self.share - self._in_hand)

    @property
    def _in_hand(self) -> int:
        return self.dealt + sum(len(lot.rows) for lot in self._lots if lot.rows is not None)

    @property
    def _new_per_attempt(self) -> float:
        return max(self.findings.new_per_attempt, 1 / DRY_ATTEMPTS)

    def verify_job(self) -> Job | None:
        if not self._to_verify:
            return None
        lot = self._to_verify.popleft()
        request = verify_request(lot.rows, brief=not lot.is_disputed)
        return job_on(self._variant, "verify", request, partial(self._verified, lot))

    def generate_job(self, capacity: Capacity) -> Job | None:
        missing, rate = self.share - self.expected, self._new_per_attempt
        most_lots = 2 * capacity.window if self.findings.attempts else capacity.slots
        if missing <= 0 or len(self._lots) >= most_lots:
            return None
        lanes = self._lanes
        affordable = self.findings.attempts_within(_JOB_SECONDS, capacity.job_bytes)
        fair = max((self.share - self.dealt) / rate / capacity.slots, lanes)
        wanted = min(missing / rate, fair, max(affordable, lanes))
        if rate < 1:
            # An attempt in every lane takes little longer than one, unless rating takes the time.
            wanted = max(wanted, min(lanes, affordable))
        lot = _Lot(self._next_attempt, min(math.ceil(wanted), max_rows(self._variant)))
        self._lots.append(lot)
        self._next_attempt += lot.count
        request = generate_request(self.recipe, lot.first, lot.count)
        return job_on(self._variant, "generate", request, partial(self._generated, lot))

    def _generated(self, lot: _Lot, result: Message) -> None:
        lot.rows = unpack(result["rows"])
        lot.keys, made = keys_of(lot.rows, self._distinct), len(lot.rows)
        lot.places = lot.rows["attempt"].to_numpy() - lot.first
        lot.before = np.zeros((2, lot.count + 1), np.int64)
        lot.before[0, 1:], lot.before[1, lot.places + 1] = np.frombuffer(result["work"], "<i8"), 1
        np.cumsum(lot.before, axis=1, out=lot.before)
        lot.are_excluded = np.zeros(made, bool)
        if self._excluded:
            variant, distinct = self._variant, self._distinct
            lot.are_excluded = self._excluded.holds(variant, lot.rows, distinct, confirm=False)
        self._drop_repeats(lot)
        if self._barred_grids:
            lot.keep(~np.array(pc.is_in(lot.rows["solution"], self._barred_grids), bool))
        excluded = int(lot.are_excluded.sum())
        self.findings.add_lot(lot.count, made, len(lot.rows) - excluded, result, excluded)
        if len(lot.rows):
            self._to_verify.append(lot)
        else:
            lot.ready = True

    def _verified(self, lot: _Lot, result: Message) -> None:
        self.findings.add_proofs(len(lot.rows), result)
        if "rows" in result:
            sound = np.ones(len(lot.rows), bool)
            for row, fault in find_faults(lot.rows, unpack(result["rows"])).items():
                log.warning("Left out attempt %s: the puzzle %s.", lot.rows["attempt"][row], fault)
                sound[row] = False
            lot.keep(sound)
        elif result["digest"] != digest_of(lot.rows):
            lot.is_disputed = True
            self._to_verify.append(lot)
            return
        lot.keep(are_first(lot.keys))
        lot.ready = True

    def offer(self) -> Keys:
        """The keys of the next rows that are not in the bank; none if they are still to come."""
        while self._lots and (lot := self._lots[0]).ready:
            self._drop_repeats(lot)
            spells = self._dry_spells(lot)
            late = self._outlast_patience(spells, lot)
            in_time = int(late.argmax()) if late.any() else len(late)
            if in_time > len(lot.rows) == 0:
                self._lots.popleft()
                self._dry = spells.work[0], spells.repeats[0]
                continue
            are_excluded = lot.are_excluded[:in_time]
            # An excluded puzzle shows that there are more to find, though only the first time.
            if passed := _leading(are_excluded):
                self._passed.add(lot.keys[:passed])
                self._remove_first(lot, passed)
                continue
            self.gave_up, self._repeats_on_offer = in_time == 0, spells.repeats
            return lot.keys[: min(_leading(~are_excluded), self.share - self.dealt)]
        return np.zeros(0, np.uint64)

    def take(self, count: int) -> pa.Table:
        """The first rows of those on offer."""
        self.dealt += count
        self.findings.add_dealt(self._repeats_on_offer[:count])
        return self._remove_first(self._lots[0], count)

    def _remove_first(self, lot: _Lot, count: int) -> pa.Table:
        self._dry_since, self._dry = lot.first + int(lot.places[count - 1]) + 1, (0, 0)
        first = lot.rows[:count]
        lot.rows, lot.keys, lot.places = lot.rows[count:], lot.keys[count:], lot.places[count:]
        lot.are_excluded = lot.are_excluded[count:]
        return first

    def _drop_repeats(self, lot: _Lot) -> None:
        lot.keep(~self._stored.contains(lot.keys))
        if self._excluded:
            lot.keep(~self._passed.contains(lot.keys))

    def _dry_spells(self, lot: _Lot) -> _Spells:
        """The one before each of the lot's rows, and the one before its end."""
        ends = np.append(lot.places, lot.count)
        starts = np.append(self._dry_since - lot.first, lot.places + 1)
        counts = lot.before.take(ends, axis=1) - lot.before.take(np.maximum(starts, 0), axis=1)
        counts[:, 0] += self._dry
        return _Spells(lot.first + starts, ends - starts, *counts)

    def _outlast_patience(self, spells: _Spells, lot: _Lot) -> NDArray[np.bool_]:
        """Each test only grows truer as a spell goes on, so it matters not where a lot ends."""
        dealt = self.dealt + np.append(0, np.cumsum(~lot.are_excluded))
        attempts, work, repeats = (counts / self._patience for counts in spells[1:])
        if self._walks:
            work = work / _DRY_WORK_OF_WALKS
        late: NDArray[np.bool_] = attempts > DRY_ATTEMPTS
        late |= work > np.where(dealt, DRY_WORK_ONCE_FOUND, DRY_WORK)
        if repeats.max() > DRY_REPEATS:
            nearly_there = self.share / 10 / np.maximum(self.share - dealt, 1)
            has_collapsed = repeats > DRY_REPEATS * np.maximum(nearly_there, 1)
            has_cost_much = work / DRY_REPEATS * spells.start > DRY_WORK_ONCE_FOUND
            late |= has_collapsed & has_cost_much
        return late


def _leading(truths: NDArray[np.bool_]) -> int:
    """How many are true before the first that is false."""
    return len(truths) if truths.all() else int(truths.argmin())
