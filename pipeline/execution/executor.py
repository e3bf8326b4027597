"""What the coordinator needs of whatever runs its jobs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from pipeline.execution.jobs import Message


class Trouble(NamedTuple):
    cause: str
    way_out: str


@dataclass(frozen=True)
class Reply:
    """News of a job. With neither a result nor an error, the job was lost."""

    ticket: str
    result: Message | None = None
    error: str | None = None
    trouble: Trouble | None = None
    """Why it was lost, where that is known."""


class Capacity(NamedTuple):
    slots: int
    """How many jobs can run at once."""
    job_bytes: float = math.inf
    """The size of result that the network and the broker carry with ease."""

    @property
    def window(self) -> int:
        """Enough jobs that a worker finds the next one waiting."""
        return 2 * self.slots + 2


class Progress(NamedTuple):
    """Of the work on one bank."""

    bank: str
    done: int
    total: int | None
    core_seconds_left: float | None


class Executor(ABC):
    """Runs jobs somewhere. A reply may come late, twice, or after the job was reported lost."""

    @property
    @abstractmethod
    def capacity(self) -> Capacity:
        """Just now."""

    @abstractmethod
    def submit(self, kind: str, request: Message) -> str:
        """Send a job, and return the ticket that its reply will carry."""

    @abstractmethod
    def collect(self, seconds: float) -> list[Reply]:
        """The replies that have come, after waiting at most so long for one."""

    def announce(self, progress: Sequence[Progress]) -> None:  # noqa: B027
        """Tell those who watch the executor, if any can, how the run is going."""

    @abstractmethod
    def close(self) -> None:
        """Abandon the jobs that are left."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def describe_failure(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:500]
