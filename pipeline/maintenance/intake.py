"""What importing files and merging banks share: telling repeats, and counting what is left out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline.bank.selection.puzzle_set import PuzzleSet
from pipeline.bank.writer import BankWriter


@dataclass(frozen=True)
class Omission:
    """A puzzle that was left out."""

    source: str
    reason: str
    """`repeat`, `finished`, `variant`, or a status other than `unique`."""
    error: str


@dataclass
class Imported:
    read: int = 0
    added: int = 0
    left_out: Counter[str] = field(default_factory=Counter)


class Intake:
    def __init__(
        self, writer: BankWriter, distinct: str, report: Callable[[Omission], None]
    ) -> None:
        writer.prepare_to_add(distinct)
        self.writer, self.variant, self.imported = writer, writer.manifest.variant, Imported()
        self._distinct, self._report = distinct, report
        self._stored = PuzzleSet()
        self._stored.add_bank(writer.bank)

    def admit(
        self,
        rows: pa.Table,
        sound: NDArray[np.bool_],
        source: Callable[[int], str],
        refusal: Callable[[int], Omission],
    ) -> NDArray[np.bool_]:
        """Which of the sound rows are new. `refusal` says why a row is not sound."""
        kept = sound.copy()
        kept[sound] = self._stored.add_new(self.variant, rows.filter(sound), self._distinct)
        twin = "The puzzle" if self._distinct == "exact" else "The puzzle, or an isomorph,"
        for row in np.flatnonzero(~kept).tolist():
            if sound[row]:
                omission = Omission(source(row), "repeat", f"{twin} is in the bank already.")
            else:
                omission = refusal(row)
            self.imported.left_out[omission.reason] += 1
            self._report(omission)
        self.imported.read += len(kept)
        self.imported.added += int(kept.sum())
        return kept
