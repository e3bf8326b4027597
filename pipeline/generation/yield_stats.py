"""What a recipe's attempts have come to in this run: their yield, their cost and their misses.

These figures size the jobs and inform the user. They depend on the order in which jobs came back,
so they never decide a row.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pipeline.execution.jobs import Message

_ROWS_TO_TELL_COST = 10
_BATCHES_TO_TELL_COST = 2  # The first batch is small, and mostly starting up.
_ROWS_TO_TELL_REPEATS = 100


@dataclass
class YieldStats:
    batches: int = 0
    attempts: int = 0
    grids: int = 0
    puzzles: int = 0
    """The puzzles that met the aim."""
    repeats: int = 0
    excluded: int = 0
    misses: set[tuple[int, float, bool]] = field(default_factory=set)
    seconds: float = 0.0
    proof_seconds: float = 0.0
    proofs: int = 0
    size: int = 0
    """The bytes of all the results."""
    new_per_attempt: float = 1.0
    """This and `repeats_per_row` are averages over the latest batches."""
    repeats_per_row: float = 0.0

    def add_batch(
        self, attempts: int, puzzles: int, new: int, result: Message, excluded: int
    ) -> None:
        self.batches += 1
        self.attempts += attempts
        self.grids += result["grids"]
        self.puzzles += puzzles
        self.repeats += puzzles - new - excluded
        self.excluded += excluded
        self.misses.update(map(tuple, result["misses"]))
        self.seconds += result["seconds"]
        self.size += len(result["rows"]) + len(result["work"])
        self.new_per_attempt = (self.new_per_attempt + new / attempts) / 2

    def add_taken(self, repeats: NDArray[np.int64]) -> None:
        """Note some rows that were taken, by the number of repeats before each."""
        latest = repeats[-_ROWS_TO_TELL_REPEATS:]
        weight = len(latest) / _ROWS_TO_TELL_REPEATS
        self.repeats_per_row += weight * (float(latest.mean()) - self.repeats_per_row)

    def add_proofs(self, rows: int, result: Message) -> None:
        self.proofs += rows
        self.proof_seconds += result["seconds"]

    def attempts_within(self, seconds: float, size: float) -> float:
        """How many attempts a job can make in so long, and with a result of so many bytes."""
        if not self.attempts:
            return 0
        return self.attempts * min(seconds / max(self.seconds, 1e-3), size / self.size)

    @property
    def share_of_repeats(self) -> float:
        return self.repeats_per_row / (1 + self.repeats_per_row)

    @property
    def seconds_per_row(self) -> float | None:
        """The seconds that one core takes to make and prove a new row; None until that is known."""
        if self.proofs < _ROWS_TO_TELL_COST or self.batches < _BATCHES_TO_TELL_COST:
            return None
        making = self.seconds / self.puzzles * (1 + self.repeats_per_row)
        return making + self.proof_seconds / self.proofs
