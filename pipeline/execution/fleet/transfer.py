"""Sending bytes to Redis and fetching them, in pieces that each take about a second.

So no transfer outlasts a socket's timeout, and a cut connection costs only one piece.
"""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

import redis

Value = TypeVar("Value")

_FIRST_SPEED = 32_000
_SMALLEST_PIECE, _LARGEST_PIECE = 2_000, 8_000_000


class Retrier(Protocol):
    """Calls a function that needs the broker, and tries again for a while if it fails."""

    def __call__(self, step: Callable[[], Value], /) -> Value: ...


def once(step: Callable[[], Value]) -> Value:
    """A `Retrier` that never tries again."""
    return step()


class ChunkedTransfer:
    def __init__(self, client: Any, with_retries: Retrier) -> None:
        self._redis, self._with_retries = client, with_retries
        self.speed: float = _FIRST_SPEED
        """The link's measured speed, in bytes a second."""
        self._round_trip, self._has_failed = math.inf, False

    def put(self, key: str, payload: bytes, seconds: int) -> bool:
        """Store a payload for `seconds`. False if Redis lost some pieces meanwhile."""

        def put_piece(start: int) -> tuple[int, int]:
            piece = memoryview(payload)[start : start + self._piece_size()]
            steps = self._redis.pipeline().strlen(key).setrange(key, start, piece)
            (held, _, _), took = self._timed(steps.expire(key, seconds))
            self._note(len(piece), took)
            return held, len(piece)

        sent = 0
        while sent < len(payload):
            held, size = self._with_retries(partial(put_piece, sent))
            if held < sent:
                # Redis filled the gap with zeros.
                self._with_retries(partial(self._redis.unlink, key))
                return False
            sent += size
        return True

    def get(self, key: str) -> bytes | None:
        """The payload under a key; None if it is gone."""

        def get_piece(start: int) -> tuple[int, bytes]:
            # Not a transaction, which a full Redis would refuse.
            steps = self._redis.pipeline(transaction=False).strlen(key)
            steps.getrange(key, start, start + self._piece_size() - 1)
            (size, piece), took = self._timed(steps)
            self._note(len(piece), took)
            return size, piece

        pieces: list[bytes] = []
        while True:
            size, piece = self._with_retries(partial(get_piece, sum(map(len, pieces))))
            if not piece:
                return None
            pieces.append(piece)
            if sum(map(len, pieces)) >= size:
                return b"".join(pieces)

    def _piece_size(self) -> int:
        return int(min(max(self.speed, _SMALLEST_PIECE), _LARGEST_PIECE))

    def _timed(self, steps: Any) -> tuple[list[Any], float]:
        started = time.perf_counter()
        try:
            answers = steps.execute()
        except (redis.ConnectionError, redis.TimeoutError):
            # One cut connection says nothing of the speed, but two in a row suggest smaller pieces.
            if self._has_failed:
                self.speed = self._piece_size() / 4
            self._has_failed = True
            raise
        self._has_failed = False
        return answers, time.perf_counter() - started

    def _note(self, size: int, seconds: float) -> None:
        """Update the speed from the time that one piece took."""
        self._round_trip = min(self._round_trip, seconds)
        speed = size / max(seconds - self._round_trip, seconds / 4)
        # A small piece is mostly waiting, so it can show that the link is fast but not how slow.
        self.speed = speed if 2 * size > self._piece_size() else max(speed, self.speed)
