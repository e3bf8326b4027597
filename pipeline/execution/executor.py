"""What the coordinator needs of whatever runs its jobs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

from pipeline.jobs.messages import Message


@dataclass(frozen=True)
class Reply:
    """News of a job. With neither a result nor an error, the job was lost."""

    ticket: str
    result: Message | None = None
    error: str | None = None


class Executor(ABC):
    """Runs jobs somewhere. A reply may come late, twice, or after the job was reported lost."""

    @property
    @abstractmethod
    def slots(self) -> int:
        """How many jobs can run at once just now."""

    @abstractmethod
    def submit(self, kind: str, request: Message) -> str:
        """Send a job, and return the ticket that its reply will carry."""

    @abstractmethod
    def collect(self, seconds: float) -> list[Reply]:
        """The replies that have come, after waiting at most so long for one."""

    @abstractmethod
    def close(self) -> None:
        """Abandon the jobs that are left."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def describe_failure(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:500]
