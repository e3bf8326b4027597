"""The coordinator's loop: keep a bounded window of jobs in flight, and resend what is lost."""

import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pipeline.errors import RunError
from pipeline.execution.executor import Executor, Reply
from pipeline.jobs import addressed
from pipeline.jobs.messages import Message
from pipeline.sudoku.variant import Variant

MAX_ERRORS = 3
MAX_LOSSES = 8
_POLL_SECONDS = 0.1

log = logging.getLogger(__name__)


@dataclass
class Job:
    kind: str
    variant: Variant
    request: Message
    on_result: Callable[[Message], None]
    errors: int = 0
    losses: int = 0


class Workload(NamedTuple):
    """In seconds of one core."""

    spent: float
    left: float | None
    """None until it can be told."""


class Source(ABC):
    """Work that is done by jobs. Its progress shows as `done` of `total`, under `label`."""

    label: str
    done: int = 0
    total: int | None = None

    def workload(self) -> Workload | None:
        """None where all puzzles cost alike, so that `done` and `total` tell as much."""
        return None

    @abstractmethod
    def next_job(self, slots: int) -> Job | None:
        """A job to send now, if there is one. `slots` is how many can run at once."""

    @abstractmethod
    def advance(self) -> bool:
        """Use the results that have come. Returns whether the work is finished."""


Watcher = Callable[[Sequence[Source]], None]


def window(slots: int) -> int:
    """Enough jobs that a worker finds the next one waiting."""
    return 2 * slots + 2


def coordinate(executor: Executor, sources: Sequence[Source], watch: Watcher | None = None) -> None:
    """Run the sources' jobs until all of them are finished."""
    in_flight: dict[str, Job] = {}
    active = deque(sources)

    def send(job: Job) -> None:
        in_flight[executor.submit(job.kind, addressed(job.variant, job.request))] = job

    while active := deque(source for source in active if not source.advance()):
        idle = 0
        while idle < len(active) and len(in_flight) < window(executor.slots):
            active.rotate(-1)
            if job := active[-1].next_job(executor.slots):
                send(job)
            idle = 0 if job else idle + 1
        if watch:
            watch(sources)
        for reply in executor.collect(_POLL_SECONDS if in_flight else 0):
            if not (job := in_flight.pop(reply.ticket, None)):
                continue
            if reply.result is None:
                _count_failure(job, reply)
                send(job)
            else:
                job.on_result(reply.result)
    if watch:
        watch(sources)


def _count_failure(job: Job, reply: Reply) -> None:
    job.errors += reply.error is not None
    job.losses += reply.error is None
    if job.errors == MAX_ERRORS:
        raise RunError(
            f"A {job.kind} job failed {MAX_ERRORS} times, the last with {reply.error}. "
            "Mend the cause on the workers; if it lies in pipeline, please report it."
        )
    if job.losses == MAX_LOSSES:
        raise RunError(
            f"A {job.kind} job was lost {MAX_LOSSES} times: it may be crashing the workers. "
            "Look at their logs and their memory."
        )
    log.info(
        "Resending a %s job that %s.",
        job.kind,
        f"failed ({reply.error})" if reply.error else "was lost",
    )


class InOrder(Source):
    """Jobs from an iterator, whose results are used in the same order."""

    def __init__(self, label: str, jobs: Iterable[tuple[Job, int]], total: int | None) -> None:
        """Each job comes with the number of puzzles that it adds to the progress."""
        self.label, self.total = label, total
        self._jobs = iter(jobs)
        self._sent: deque[tuple[Job, int, list[Message]]] = deque()
        self._exhausted = False

    def next_job(self, slots: int) -> Job | None:
        if self._exhausted or len(self._sent) >= 2 * window(slots):
            return None
        job, puzzles = next(self._jobs, (None, 0))
        if job is None:
            self._exhausted = True
            return None
        results: list[Message] = []
        self._sent.append((job, puzzles, results))
        return replace(job, on_result=results.append)

    def advance(self) -> bool:
        while self._sent and self._sent[0][2]:
            job, puzzles, [result] = self._sent.popleft()
            job.on_result(result)
            self.done += puzzles
        return self._exhausted and not self._sent
