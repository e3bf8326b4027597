"""Carrying a parcel to Redis or back, in pieces that each take about a second.

So no parcel outlasts a socket's timeout, and a cut connection costs one piece.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

import redis

Value = TypeVar("Value")

_FIRST_SPEED = 16_000
_SMALLEST_PIECE, _LARGEST_PIECE = 2_000, 8_000_000


class Patience(Protocol):
    """Takes a step that needs the broker, and tries again for a while if it fails."""

    def __call__(self, step: Callable[[], Value], /) -> Value: ...


def once(step: Callable[[], Value]) -> Value:
    return step()


class Link:
    def __init__(self, client: Any, patiently: Patience) -> None:
        self._redis, self._patiently = client, patiently
        self.speed: float = _FIRST_SPEED
        """The bytes that cross in a second, with the wait for an answer."""

    def put(self, key: str, parcel: bytes, seconds: int) -> bool:
        """Store a parcel for so long. False if Redis lost the first pieces before the last came."""

        def put_piece(start: int) -> tuple[int, int]:
            piece = memoryview(parcel)[start : start + self._piece_size()]
            steps = self._redis.pipeline().strlen(key).setrange(key, start, piece)
            (held, _, _), took = self._timed(steps.expire(key, seconds))
            self._note(len(piece), took)
            return held, len(piece)

        sent = 0
        while sent < len(parcel):
            held, size = self._patiently(partial(put_piece, sent))
            if held < sent:
                self._patiently(partial(self._redis.unlink, key))  # Zeros fill the gap.
                return False
            sent += size
        return True

    def get(self, key: str) -> bytes | None:
        """None if it is gone."""

        def get_piece(start: int) -> tuple[int, bytes]:
            # Not a transaction, which a full Redis would refuse.
            steps = self._redis.pipeline(transaction=False).strlen(key)
            steps.getrange(key, start, start + self._piece_size() - 1)
            (size, piece), took = self._timed(steps)
            self._note(len(piece), took)
            return size, piece

        pieces: list[bytes] = []
        while True:
            size, piece = self._patiently(partial(get_piece, sum(map(len, pieces))))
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
            return steps.execute(), time.perf_counter() - started
        except (redis.ConnectionError, redis.TimeoutError):
            self.speed = self._piece_size() / 2
            raise

    def _note(self, size: int, seconds: float) -> None:
        # A small piece is mostly waiting, so it can show that the link is fast but not how slow.
        self.speed = max(size / seconds, self.speed if seconds < 1 else self._piece_size() / 4)
