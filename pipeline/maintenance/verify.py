"""Proving a bank again: its files against the manifest, and each row from its text."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline.bank.inspection import inspect
from pipeline.bank.keys import KEY_COLUMNS
from pipeline.bank.manifest import Manifest, NoManifestError, read_manifest
from pipeline.bank.parts import read_part, stray_files
from pipeline.bank.records import Part
from pipeline.bank.selection.puzzle_set import IDENTITY_COLUMNS, PuzzleSet
from pipeline.bank.storage import MANIFEST, PUZZLES, Storage
from pipeline.drawing.bank_volumes import is_whole, volume_files
from pipeline.execution.coordinator import InOrder, Job, Watcher, coordinate
from pipeline.execution.executor import Executor
from pipeline.maintenance.proving import altered_recipes, engine_of, faults_of, proof_jobs

_STRAY = "is stray: the manifest does not list it"
_REPEATS = {kind: f"repeats the {key} of an earlier one" for kind, key in KEY_COLUMNS.items()}


@dataclass(frozen=True)
class BankFault:
    """Something that is wrong with one of a bank's files, or with one row of a part."""

    file: str
    """The file's path within the bank."""
    fault: str
    row: int | None = None
    """The row's number in the file, from 1; None for a fault of the whole file."""
    id: str | None = None

    @property
    def is_stray(self) -> bool:
        return self.fault == _STRAY

    @property
    def is_repeat(self) -> bool:
        return self.fault in _REPEATS.values()

    def __str__(self) -> str:
        if self.row is None:
            return f"{self.file} {self.fault}"
        return f"{self.file}, row {self.row}: puzzle {self.id} {self.fault}"


@dataclass
class Audit:
    """The number of rows that were checked, and the faults that were found."""

    rows: int = 0
    faults: list[BankFault] = field(default_factory=list)


def verify_bank(
    storage: Storage, manifest: Manifest, executor: Executor, watch: Watcher | None = None
) -> Audit:
    """Check a bank's parts, recipes and PDFs. The faults are sorted by file and row."""
    checker = _PartChecker(storage, manifest)
    coordinate(executor, [InOrder(str(storage.path), checker.jobs(), manifest.rows)], watch)
    faults = checker.faults()
    faults += (BankFault(f"{PUZZLES}/{name}", _STRAY) for name in _strays(storage, manifest))
    faults += (
        BankFault(MANIFEST, f"has an altered recipe: {key} is not its key")
        for key in altered_recipes(manifest)
    )
    faults += (
        BankFault(file, "is not a whole PDF")
        for files in volume_files(storage).values()
        for file, size in files.items()
        if not is_whole(storage, file, size)
    )
    # The shorter name first, for parts past part-99999.
    faults.sort(key=lambda f: (f.file.partition("-")[0], len(f.file), f.file, f.row or 0))
    return Audit(checker.rows, faults)


def _strays(storage: Storage, manifest: Manifest) -> list[str]:
    """The files in puzzles/ that the manifest does not list."""
    strays = stray_files(storage.files(PUZZLES), manifest)
    # A writer may have added parts meanwhile. It lists each part before moving it into place.
    with suppress(NoManifestError):
        return stray_files(strays, read_manifest(storage)) if strays else []
    return strays


class _PartChecker:
    """Makes the jobs that prove each part's rows, and collects the faults that they show."""

    def __init__(self, storage: Storage, manifest: Manifest) -> None:
        self._storage, self._manifest = storage, manifest
        self._seen = PuzzleSet()
        self._faults: list[BankFault] = []
        self._misrecorded: list[BankFault] = []
        self.rows = 0

    def faults(self) -> list[BankFault]:
        """The faults so far. A wrong record is left out if its part has another fault."""
        named = {fault.file for fault in self._faults}
        return self._faults + [fault for fault in self._misrecorded if fault.file not in named]

    def jobs(self) -> Iterator[tuple[Job, int]]:
        for part in self._manifest.parts:
            check = partial(self._check_rows, part)
            engine = engine_of(part, self._manifest)
            yield from proof_jobs(self._manifest.variant, self._read(part), engine, check)

    def _read(self, part: Part) -> pa.Table:
        """The rows of a part, even a damaged one, so that the bad ones can be named."""
        file, (data, damage) = f"{PUZZLES}/{part.file}", read_part(self._storage, part)
        found = inspect(data, self._storage.path / file)
        if damage or not found.is_readable:
            self._faults.append(BankFault(file, damage or "is not a readable part"))
        elif difference := part.difference_from(found.rows):
            self._misrecorded.append(BankFault(file, difference))
        return found.rows if found.is_readable else found.rows[:0]

    def _read_again(self, part: Part, start: int, proved: NDArray[np.uint8]) -> pa.Table:
        """A part's rows from `start` on whose bit is set in `proved`."""
        rows = inspect(read_part(self._storage, part)[0], part.file).rows
        return rows.take(start + np.flatnonzero(np.unpackbits(proved)))

    def _check_rows(self, part: Part, start: int, rows: pa.Table, proofs: pa.Table) -> None:
        file = f"{PUZZLES}/{part.file}"
        faults, distinct = faults_of(rows, proofs), self._manifest.distinct
        proved = np.flatnonzero(proofs["id"].is_valid().to_numpy())
        # Repeats are told by the recomputed hashes, since the stored ones may be damaged.
        columns = {
            name: (proofs if name in KEY_COLUMNS.values() else rows)[name]
            for name in IDENTITY_COLUMNS
        }
        load = partial(
            self._read_again, part, start, np.packbits(np.array(proofs["id"].is_valid()))
        )
        variant = self._manifest.variant
        new = self._seen.add_new(variant, pa.table(columns).take(proved), distinct, load)
        for row in proved[~new].tolist():
            faults.setdefault(row, _REPEATS[distinct])
        self.rows += len(rows)
        self._faults += (
            BankFault(file, fault, start + row + 1, rows["id"][row].as_py())
            for row, fault in faults.items()
        )
