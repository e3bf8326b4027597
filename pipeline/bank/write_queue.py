"""A queue of writes that are done in order on another thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

_MOST_WAITING = 4  # Each holds a few megabytes.


class WriteQueue:
    """After a write fails, no later write is done, and every call raises that write's error."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "bank")
        self._waiting: deque[Future[None]] = deque(maxlen=_MOST_WAITING)
        self._failure: BaseException | None = None

    def add(self, write: Callable[[], None]) -> None:
        """Queue a write. This blocks while the queue is full."""
        if len(self._waiting) == _MOST_WAITING:
            self._waiting[0].result()
        if self._failure:
            raise self._failure
        self._waiting.append(self._thread.submit(copy_context().run, self._do, write))

    def wait(self) -> None:
        """Return once every queued write is done."""
        if self._waiting:
            self._waiting[-1].result()

    def close(self) -> None:
        self._thread.shutdown()
        self.wait()

    def _do(self, write: Callable[[], None]) -> None:
        try:
            if self._failure:
                raise self._failure
            write()
        except BaseException as error:
            self._failure = error
            raise
