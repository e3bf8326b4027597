"""Calling a server again after a failure that may pass."""

import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Failure(NamedTuple):
    """One failed call, in a run of them."""

    error: Exception
    number: int
    """1 for the first failure."""
    seconds: float
    """The time since the first failure."""


def retry(
    call: Callable[[], Result],
    errors: tuple[type[Exception], ...],
    pause_after: Callable[[Failure], float],
) -> Result:
    """Repeat `call` while it raises one of `errors`, and return its result.

    `pause_after` returns the seconds to wait before the next call, or raises to give up.
    """
    numbers, first_failed_at = count(1), None
    while True:
        try:
            return call()
        except errors as error:
            now = time.monotonic()
            first_failed_at = first_failed_at or now
            time.sleep(pause_after(Failure(error, next(numbers), now - first_failed_at)))
