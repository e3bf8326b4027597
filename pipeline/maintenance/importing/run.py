"""The state of one import: the bank's puzzles so far, and a count of those that are left out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline.bank.selection.puzzle_set import PuzzleSet
from pipeline.bank.writer import BankWriter

MOST_FAULTS_LISTED = 1000
_MOST_REPEATS_LISTED = 10


@dataclass(frozen=True)
class Omission:
    """A puzzle that was left out."""

    source: str
    """Its file and line."""
    reason: str
    """`repeat`, `finished`, `variant`, or a status other than `unique`."""
    error: str
    """The reason as a sentence."""


@dataclass(frozen=True)
class ImportSummary:
    """What an import did to its bank."""

    bank: str
    variant: str
    total: int
    """The number of puzzles that the bank has now."""
    read: int
    added: int
    left_out: dict[str, int]
    """The number of puzzles that were left out for each reason."""
    omissions: list[Omission]
    """The first 1,000 faulty puzzles, and then the first 10 repeats."""


class ImportRun:
    """Decides which proved rows may join a bank, whether they come from files or from banks."""

    def __init__(self, writer: BankWriter, distinct: str) -> None:
        writer.prepare_to_add(distinct)
        self.writer, self.variant = writer, writer.manifest.variant
        self._distinct = distinct
        self._stored = PuzzleSet()
        self._stored.add_bank(writer.bank)
        self._read, self._left_out = 0, Counter[str]()
        self._faults: list[Omission] = []
        self._repeats: list[Omission] = []

    def admit(
        self,
        rows: pa.Table,
        sound: NDArray[np.bool_],
        source: Callable[[int], str],
        refusal: Callable[[int], Omission],
    ) -> NDArray[np.bool_]:
        """Which rows are sound and new. The caller stores those, and the rest are counted here.

        Given a row's index, `source` says where it came from, and `refusal` why it is not sound.
        """
        kept = sound.copy()
        kept[sound] = self._stored.add_new(self.variant, rows.filter(sound), self._distinct)
        twin = "The puzzle" if self._distinct == "exact" else "The puzzle, or an isomorph,"
        for row in np.flatnonzero(~kept).tolist():
            if sound[row]:
                omission = Omission(source(row), "repeat", f"{twin} is in the bank already.")
                listed, most = self._repeats, _MOST_REPEATS_LISTED
            else:
                omission = refusal(row)
                listed, most = self._faults, MOST_FAULTS_LISTED
            self._left_out[omission.reason] += 1
            if len(listed) < most:
                listed.append(omission)
        self._read += len(kept)
        return kept

    def summary(self) -> ImportSummary:
        return ImportSummary(
            bank=str(self.writer.path),
            variant=self.variant.name,
            total=len(self.writer.bank),
            read=self._read,
            added=self._read - self._left_out.total(),
            left_out=dict(self._left_out),
            omissions=self._faults + self._repeats,
        )
