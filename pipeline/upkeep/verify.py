"""Proving a bank again: its files against the manifest, and each row from its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.bank.keys import KEY_COLUMNS, KeySet, keys_of
from pipeline.bank.manifest import Manifest, Part
from pipeline.bank.parts import damage_of, part_bytes, stray_files
from pipeline.bank.schema import SCHEMA, conformed
from pipeline.bank.storage import PUZZLES, Storage
from pipeline.execution.coordinator import InOrder, Job, Watcher, coordinate
from pipeline.execution.executor import Executor
from pipeline.jobs.faults import find_faults
from pipeline.jobs.messages import Message, unpack
from pipeline.jobs.verify import graded_job_rows, verify_request
from pipeline.kernel import ENGINE_VERSION


@dataclass(frozen=True)
class BankFault:
    file: str
    """Within the bank."""
    fault: str
    row: int | None = None
    """Counted from 1 within the file; None if the fault is the file's."""
    id: str | None = None

    def __str__(self) -> str:
        if self.row is None:
            return f"{self.file} {self.fault}"
        return f"{self.file}, row {self.row}: puzzle {self.id} {self.fault}"


@dataclass
class Audit:
    rows: int = 0
    faults: list[BankFault] = field(default_factory=list)


def verify_bank(
    storage: Storage, manifest: Manifest, executor: Executor, watch: Watcher | None = None
) -> Audit:
    proof = _Proof(storage, manifest)
    coordinate(executor, [InOrder(str(storage.path), proof.jobs(), manifest.rows)], watch)
    strays = stray_files(storage, manifest)
    faults = proof.audit.faults
    faults += (BankFault(name, "is stray: the manifest does not list it") for name in strays)
    faults.sort(key=lambda fault: (fault.file, fault.row or 0))
    return proof.audit


class _Proof:
    def __init__(self, storage: Storage, manifest: Manifest) -> None:
        self._storage, self._manifest = storage, manifest
        self._seen = KeySet()
        self.audit = Audit()

    def jobs(self) -> Iterator[tuple[Job, int]]:
        variant = self._manifest.variant
        step = graded_job_rows(variant)
        for part in self._manifest.parts:
            table = self._read(part)
            for start in range(0, len(table), step):
                rows = table[start : start + step]
                # Another engine may grade a little differently, and be no less right.
                request = verify_request(rows, graded=part.engine == ENGINE_VERSION)
                yield (
                    Job("verify", variant, request, partial(self._judge, part, start, rows)),
                    len(rows),
                )

    def _read(self, part: Part) -> pa.Table:
        """The rows of a part, even a damaged one, so that the bad ones can be named."""
        data = part_bytes(self._storage, part)
        damage = damage_of(part, data)
        try:
            table = conformed(pq.ParquetFile(pa.BufferReader(data or b"")).read(), SCHEMA)
            table.validate(full=True)
            if len(table) != part.rows:
                damage = damage or f"has {len(table)} rows, and the manifest says {part.rows}"
        except (KeyError, OSError, ValueError, pa.ArrowException):
            table, damage = SCHEMA.empty_table(), damage or "is not a readable part"
        if damage:
            self.audit.faults.append(BankFault(f"{PUZZLES}/{part.file}", damage))
        return table

    def _judge(self, part: Part, start: int, rows: pa.Table, result: Message) -> None:
        proofs, distinct = unpack(result["rows"]), self._manifest.distinct
        faults = find_faults(rows, proofs)
        proved = np.flatnonzero(proofs["id"].is_valid().to_numpy())
        new = self._seen.add_new(keys_of(proofs.take(proved), distinct))
        for row in proved[~new].tolist():
            faults.setdefault(row, f"repeats the {KEY_COLUMNS[distinct]} of an earlier one")
        self.audit.rows += len(rows)
        self.audit.faults += (
            BankFault(f"{PUZZLES}/{part.file}", fault, start + row + 1, rows["id"][row].as_py())
            for row, fault in faults.items()
        )
