"""Text from a file or standard input, however it was saved, within limits of size."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self, TextIO, cast

from pipeline.errors import RequestError
from pipeline.text.terminal import printable

Source = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_FILE_BYTES = 8 << 30
MAX_LINE_CHARACTERS = 1 << 16
_START_BYTES = 1 << 18
_WIDE_SAMPLE, _NARROW_SAMPLE = 1024, 64

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ASCII, _BEYOND_ASCII = bytes(range(128)), bytes(range(128, 256))

_SAVE_AS_TEXT = "Save it as plain text or CSV."
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): f"a workbook, a document or an archive. {_SAVE_AS_TEXT}",
    (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "compressed. Unpack it first.",
    (b"%PDF-", b"{\\rtf"): f"a formatted document. {_SAVE_AS_TEXT}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture. Type its contents into a text file.",
    (b"PAR1",): "a Parquet file. `pipeline export BANK` writes a bank's puzzles as text.",
}
# Byte-order marks of joined files, however they were decoded, and the end of DOS files.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]|\xef\xbb\xbf")
_RARE_LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")


class Text(NamedTuple):
    """A stream to read once, by lines or in chunks. Every kind of line end is a line feed."""

    name: str
    start: str
    """The first thousands of characters, to look at beforehand."""
    stream: TextIO

    @classmethod
    def of(cls, text: str, name: str) -> Self:
        stream = io.StringIO(text, newline=None)
        return cls(name, _tidy(stream.getvalue(), name), stream)

    def chunks(self) -> Iterator[str]:
        """Pieces of any length, none of them empty."""
        chunks = iter(partial(self.stream.read, MAX_LINE_CHARACTERS), "")
        return filter(None, (_tidy(chunk, self.name) for chunk in chunks))

    def lines(self) -> Iterator[str]:
        """Without their ends. A line past the limit is refused before it is read whole."""
        lines = iter(partial(self.stream.readline, MAX_LINE_CHARACTERS + 1), "")
        for number, line in enumerate(lines, 1):
            line = line.removesuffix("\n")
            if len(line) > MAX_LINE_CHARACTERS:
                raise RequestError(
                    f"Line {number} of {self.name} is longer than the limit of "
                    f"{MAX_LINE_CHARACTERS:,} characters. Put each puzzle on a line of its own."
                )
            if line.isprintable() and line.isascii():
                yield line
            else:
                yield from _tidy(line, self.name).split("\n")


def source_name(path: Source) -> str:
    """What messages call a file."""
    return "standard input" if path == STANDARD_INPUT else printable(os.fspath(path))


def read_text(path: Source, limit_bytes: int) -> str:
    """The whole of a small file, such as a plan or a pattern."""
    with open_text(path, limit_bytes) as text:
        return "".join(text.chunks())


@contextmanager
def open_text(path: Source, limit_bytes: int = MAX_FILE_BYTES) -> Iterator[Text]:
    """The path `-` is standard input. A byte that fits no character becomes U+FFFD."""
    name = source_name(path)
    with _opened(path, limit_bytes) as file:
        data = io.BufferedReader(_Limited(file, name, limit_bytes), _START_BYTES)
        start = data.peek()
        for signatures, what in _NOT_TEXT.items():
            if start.startswith(signatures):
                raise RequestError(f"{name} is {what}")
        decoded = partial(io.TextIOWrapper, encoding=_encoding(start), errors="replace")
        first = decoded(io.BytesIO(start)).read(MAX_LINE_CHARACTERS)
        yield Text(name, _tidy(first, name), decoded(data))


def _encoding(start: bytes) -> str:
    # The library judges by what looks like prose, which puzzles never do. So it gets only the
    # encodings in question, and a sample of whole characters where those begin to differ.
    if b"\0" in start[:_WIDE_SAMPLE]:
        encodings, sample = _WIDE, start[: min(len(start) // 4 * 4, _WIDE_SAMPLE)]
    else:
        encodings, sample = _NARROW, start.lstrip(_ASCII)[:_NARROW_SAMPLE].rstrip(_BEYOND_ASCII)
    if not sample:
        return "utf_8"
    from charset_normalizer import from_bytes  # Slow to load, and most files are ASCII.

    # Read wrongly, a character turns into several, or ASCII into Chinese: the text grows.
    matches = from_bytes(sample, cp_isolation=encodings, threshold=100)
    return min(matches, key=lambda match: len(match.output())).encoding if matches else "utf_8"


def _tidy(text: str, name: str) -> str:
    if "\0" in text:
        raise RequestError(f"{name} holds binary data. {_SAVE_AS_TEXT}")
    return _RARE_LINE_ENDS.sub("\n", _INVISIBLE.sub("", text))


class _Limited(io.RawIOBase):
    """A pipe has no size to check beforehand."""

    def __init__(self, file: io.BufferedIOBase, name: str, limit_bytes: int) -> None:
        self._file, self._name, self._limit, self._count = file, name, limit_bytes, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer)
        self._count += count
        if self._count > self._limit:
            raise _too_large(self._name, self._limit)
        return count


@contextmanager
def _opened(path: Source, limit_bytes: int) -> Iterator[io.BufferedIOBase]:
    name = source_name(path)
    try:
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                raise RequestError("Standard input is closed. Name a file, or type a puzzle.")
            yield cast(io.BufferedIOBase, sys.stdin.buffer)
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
