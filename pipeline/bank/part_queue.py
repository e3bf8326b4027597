"""Rows on their way into a bank: gathered into parts, compressed on threads, stored in order."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, NamedTuple, TypeVar

import pyarrow as pa

from pipeline.bank.parquet import Encoded, encode_part
from pipeline.bank.records import RecipeRows
from pipeline.bank.writer import BankWriter

PART_SECONDS = 5.0  # The most finished work that waits in memory for a crash to lose.
_CELLS_PER_PART = 2**22
_ENCODERS = 3

Piece = TypeVar("Piece")


class Assembled(NamedTuple):
    """A part's rows, with the attempts or the files that they came from."""

    rows: pa.Table
    by_recipe: Sequence[RecipeRows] = ()
    sources: Sequence[str] = ()


class PartQueue(Generic[Piece]):
    """Gathers pieces, each some rows, into parts. `assemble` joins them, on another thread."""

    def __init__(self, writer: BankWriter, assemble: Callable[[list[Piece]], Assembled]) -> None:
        self.added = 0
        """The number of rows that were stored. It is set by `close`."""
        self._writer, self._assemble = writer, assemble
        self._part_rows = _CELLS_PER_PART // max(writer.manifest.variant.board.area, 64)
        self._rows_before = writer.manifest.rows
        self._pieces: list[Piece] = []
        self._rows, self._cut_at = 0, time.monotonic()
        # Compressing takes as long as all else that the coordinator does.
        self._encoders = ThreadPoolExecutor(_ENCODERS, "parquet")
        self._encoding: deque[Future[tuple[Encoded, Sequence[RecipeRows], Sequence[str]]]] = deque()
        self._mid_save = False

    def add(self, piece: Piece, rows: int) -> None:
        self._pieces.append(piece)
        self._rows += rows
        if self._rows >= self._part_rows:
            self.save()

    def save(self, everything: bool = False) -> None:
        """Start compressing a part if one is due, and give the finished parts to the writer."""
        # A save that failed or was interrupted may have dropped rows, and later ones must not
        # follow the gap. A run that resumes makes them all again.
        if self._mid_save:
            return
        self._mid_save = True
        is_due = self._rows >= self._part_rows or time.monotonic() - self._cut_at >= PART_SECONDS
        if self._pieces and (everything or is_due):
            self._encoding.append(self._encoders.submit(self._encode, self._pieces))
            self._pieces, self._rows, self._cut_at = [], 0, time.monotonic()
        encoding, may_wait = self._encoding, 0 if everything else _ENCODERS
        while encoding and (len(encoding) > may_wait or encoding[0].done()):
            self._writer.write_part(*encoding.popleft().result())
        self._mid_save = False

    def close(self) -> None:
        """Store the rows that are left, and return once all are in the bank."""
        self.save(everything=True)
        self._encoders.shutdown(wait=False)
        self.added = self._writer.manifest.rows - self._rows_before

    def _encode(self, pieces: list[Piece]) -> tuple[Encoded, Sequence[RecipeRows], Sequence[str]]:
        rows, by_recipe, sources = self._assemble(pieces)
        return encode_part(rows), by_recipe, sources
