"""What an export is asked for, and what it did."""

from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from pipeline.bank import Bank
from pipeline.bank.selection.selector import Criteria
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant

SET_NAMES = ("train", "validation", "test")

Rows = tuple[Variant, pa.Table]
Split = dict[str, int]  # For each set, the fingerprint at which it ends.


@dataclass(frozen=True)
class Export:
    banks: tuple[Bank, ...]
    out: Path | None = None
    """None for standard output."""
    format: str | None = None
    gzip: bool = False
    criteria: Criteria = field(default_factory=Criteria)
    count: int | None = None
    exclude: tuple[str, ...] = ()
    symbols: Symbols = STANDARD
    split: Split | None = None
    steps: bool = False
    augment: int = 0
    seed: int = 0
    force: bool = False
    command: str = ""
    """As a data set's card shows it."""

    @property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(dict.fromkeys(map(self.variant_of, self.banks)))

    def variant_of(self, bank: Bank) -> Variant:
        """That of the first bank whose rules have the same name, as rows give only the name."""
        return next(each.variant for each in self.banks if each.variant.name == bank.variant.name)


@dataclass(frozen=True)
class Exported:
    format: str
    files: dict[str, int]
    """Rows in each."""
    bands: dict[str, int]
    missing: dict[str, int]
    """How far the banks fell short of the count, by band; "any" if none was named."""
    excluded: int
    repeats: int
    """Puzzles left out because an earlier bank has them."""
    isomorphs: int
    card: str | None
    removed: list[str]
    """Files of an earlier export to the same place."""
    warnings: list[str]
