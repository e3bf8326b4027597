"""One recipe's good attempts, in order, however its jobs come back."""

import logging
import math
from collections import deque
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline.bank.keys import Keys, KeySet, are_first, keys_of
from pipeline.execution.coordinator import Job, window
from pipeline.jobs.faults import find_faults
from pipeline.jobs.generate import generate_request
from pipeline.jobs.messages import Message, max_rows, unpack
from pipeline.jobs.placing import setting_of
from pipeline.jobs.recipe import Recipe
from pipeline.jobs.verify import verify_request
from pipeline.sudoku.variant import Variant

# A recipe gives up after so many attempts, or so much work (some seconds' worth), without a new
# row. Both are counts, so it gives up at the same row on any machine.
DRY_ATTEMPTS = 1000
DRY_WORK = 3_000_000_000
DRY_WORK_ONCE_FOUND = 4 * DRY_WORK

_JOB_SECONDS = 1.0
_LANES = 32

log = logging.getLogger(__name__)


@dataclass
class _Lot:
    """The attempts of one generate job."""

    first: int
    count: int
    ready: bool = False
    rows: pa.Table = None
    keys: Keys = field(init=False)
    work_before: NDArray[np.int64] = field(init=False)
    """The work of the lot's attempts before each one, and then of all."""

    def keep(self, kept: NDArray[np.bool_]) -> None:
        if not kept.all():
            self.rows, self.keys = self.rows.filter(kept), self.keys[kept]


@dataclass
class Findings:
    """What the attempts came to, for sizing jobs and for saying why a recipe gave up."""

    attempts: int = 0
    grids: int = 0
    repeats: int = 0
    misses: set[tuple[int, float, bool]] = field(default_factory=set)
    seconds: float = 0.0
    new_per_attempt: float = 1.0


class Supply:
    def __init__(
        self, variant: Variant, recipe: Recipe, share: int, stored: KeySet, distinct: str
    ) -> None:
        self.recipe, self.key, self.share = recipe, recipe.key(variant), share
        self.dealt = 0
        self.gave_up = False
        self.findings = Findings()
        self._variant, self._stored, self._distinct = variant, stored, distinct
        self._lots: deque[_Lot] = deque()
        self._to_verify: deque[_Lot] = deque()
        self._next_attempt = 0
        # The first attempt after the last row, and the work from there to the first lot's start.
        self._dry_since = self._dry_work = 0

    def resume(self, dealt: int, next_attempt: int) -> None:
        self.dealt = dealt
        self._next_attempt = self._dry_since = next_attempt

    @property
    def is_open(self) -> bool:
        return self.dealt < self.share and not self.gave_up

    @property
    def expected(self) -> float:
        """The rows that there will be once the jobs already sent are back."""
        rate = self.findings.new_per_attempt
        return self.dealt + sum(
            lot.count * rate if lot.rows is None else len(lot.rows) for lot in self._lots
        )

    def verify_job(self) -> Job | None:
        if not self._to_verify:
            return None
        lot = self._to_verify.popleft()
        return Job("verify", self._variant, verify_request(lot.rows), partial(self._verified, lot))

    def generate_job(self, slots: int) -> Job | None:
        findings, missing = self.findings, self.share - self.expected
        if missing <= 0 or len(self._lots) >= (2 * window(slots) if findings.attempts else slots):
            return None
        # Jigsaws cannot share their lanes, and puzzles with further rules are set one by one.
        lanes = 2 if self._variant.jigsaw or setting_of(self._variant) else _LANES
        affordable = _JOB_SECONDS * findings.attempts / max(findings.seconds, 1e-3)
        fair = max((self.share - self.dealt) / findings.new_per_attempt / slots, lanes)
        wanted = min(missing / findings.new_per_attempt, fair, max(affordable, lanes))
        if findings.new_per_attempt < 1:
            wanted = max(wanted, lanes)  # One attempt takes as long as one in every lane.
        lot = _Lot(self._next_attempt, min(math.ceil(wanted), max_rows(self._variant)))
        self._lots.append(lot)
        self._next_attempt += lot.count
        request = generate_request(self.recipe, lot.first, lot.count)
        return Job("generate", self._variant, request, partial(self._generated, lot))

    def _generated(self, lot: _Lot, result: Message) -> None:
        lot.rows = unpack(result["rows"])
        lot.keys = keys_of(lot.rows, self._distinct)
        lot.work_before = np.r_[0, np.cumsum(np.frombuffer(result["work"], "<i8"))]
        made = len(lot.rows)
        lot.keep(~self._stored.contains(lot.keys))
        if len(lot.rows):
            self._to_verify.append(lot)
        else:
            lot.ready = True

        findings = self.findings
        findings.attempts += lot.count
        findings.grids += result["grids"]
        findings.repeats += made - len(lot.rows)
        findings.misses.update(map(tuple, result["misses"]))
        findings.seconds += result["seconds"]
        recent = (findings.new_per_attempt + len(lot.rows) / lot.count) / 2
        findings.new_per_attempt = max(recent, 1 / DRY_ATTEMPTS)

    def _verified(self, lot: _Lot, result: Message) -> None:
        sound = np.ones(len(lot.rows), bool)
        for row, fault in find_faults(lot.rows, unpack(result["rows"])).items():
            log.warning("Left out attempt %s: the puzzle %s.", lot.rows["attempt"][row], fault)
            sound[row] = False
        lot.keep(sound)
        lot.keep(are_first(lot.keys))
        lot.ready = True

    def offer(self) -> Keys:
        """The keys of the next rows that are not in the bank; none if they are still to come."""
        while self._lots and (lot := self._lots[0]).ready:
            lot.keep(~self._stored.contains(lot.keys))
            in_time = self._rows_in_time(lot)
            if in_time > len(lot.rows) == 0:
                self._lots.popleft()
                self._dry_work = self._work_since_last_row(lot, np.array([lot.count]))[0]
                continue
            self.gave_up = in_time == 0
            return lot.keys[: min(in_time, self.share - self.dealt)]
        return np.zeros(0, np.uint64)

    def take(self, count: int) -> pa.Table:
        """The first rows of those on offer."""
        lot = self._lots[0]
        taken, lot.rows, lot.keys = lot.rows[:count], lot.rows[count:], lot.keys[count:]
        self.dealt += count
        self._dry_since, self._dry_work = taken["attempt"][-1].as_py() + 1, 0
        return taken

    def _rows_in_time(self, lot: _Lot) -> int:
        """How many of the lot's rows, and then its end, come before patience runs out."""
        places = np.r_[lot.rows["attempt"].to_numpy() - lot.first, lot.count]
        dry_attempts = np.diff(np.r_[self._dry_since - lot.first - 1, places]) - 1
        patience = np.full(len(places), DRY_WORK_ONCE_FOUND)
        patience[0] = DRY_WORK_ONCE_FOUND if self.dealt else DRY_WORK
        late = (dry_attempts > DRY_ATTEMPTS) | (self._work_since_last_row(lot, places) > patience)
        return int(late.argmax()) if late.any() else len(places)

    def _work_since_last_row(self, lot: _Lot, places: NDArray[np.int64]) -> NDArray[np.int64]:
        starts = np.r_[max(self._dry_since - lot.first, 0), places[:-1] + 1]
        work: NDArray[np.int64] = lot.work_before[places] - lot.work_before[starts]
        work[0] += self._dry_work
        return work
