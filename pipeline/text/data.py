"""Bytes from a file or standard input, as a stream whose start can be looked at first."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from pipeline.errors import RequestError
from pipeline.text.terminal import printable

Source = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_FILE_BYTES = 8 << 30
START_BYTES = 1 << 18


class Data(NamedTuple):
    name: str
    start: bytes
    """The first `START_BYTES`, which the stream has yet to give."""
    stream: "io.BufferedReader[io.RawIOBase]"
    file: IO[bytes] | None = None
    """The same bytes, if they are a file in which one can seek."""
    size: int | None = None
    """The size of that file, in bytes."""

    @classmethod
    def of(cls, name: str, read: Callable[[int], bytes]) -> Self:
        """Wraps a function that returns as many bytes as it is asked for, until the end."""
        stream: io.BufferedReader[io.RawIOBase] = io.BufferedReader(_Reading(read), START_BYTES)
        return cls(name, stream.peek(), stream)


def source_name(path: Source) -> str:
    """What messages call a file."""
    return "standard input" if path == STANDARD_INPUT else printable(os.fspath(path))


@contextmanager
def open_data(path: Source, limit_bytes: int = MAX_FILE_BYTES) -> Iterator[Data]:
    """Opens a file for its bytes, or standard input for `-`."""
    name, count = source_name(path), 0

    def read(size: int) -> bytes:
        nonlocal count
        data = file.read(size)
        if (count := count + len(data)) > limit_bytes:  # A pipe has no size to check beforehand.
            raise _too_large(name, limit_bytes)
        return data

    with _opened(path, limit_bytes) as file:
        data = Data.of(name, read)
        is_file = path != STANDARD_INPUT and file.seekable()
        yield data._replace(file=file, size=os.fstat(file.fileno()).st_size) if is_file else data


class _Reading(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read, self._count = read, 0

    def tell(self) -> int:
        return self._count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        self._count += len(data)
        return len(data)


@contextmanager
def _opened(path: Source, limit_bytes: int) -> Iterator[IO[bytes]]:
    name = source_name(path)
    try:
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                raise RequestError("Standard input is closed. Name a file, or type a puzzle.")
            yield sys.stdin.buffer
            return
        with Path(path).open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > limit_bytes:
                raise _too_large(name, limit_bytes)
            yield stream
    except FileNotFoundError:
        raise RequestError(f"There is no file {name}. Check its name and folder.") from None
    except IsADirectoryError:
        raise RequestError(
            f"{name} is a folder. Name a file; `pipeline export` writes a bank's puzzles as one."
        ) from None
    except OSError as error:
        raise RequestError(
            f"{name} cannot be read: {error.strerror}. Check its name and permissions."
        ) from None


def _too_large(name: str, limit_bytes: int) -> RequestError:
    return RequestError(
        f"{name} is larger than the limit of {limit_bytes:,} bytes. "
        "Check that it is the right file, or split it."
    )
