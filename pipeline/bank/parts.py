"""A part is a Parquet file of rows, whose checksum the manifest holds."""

import hashlib
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.bank.manifest import Manifest, Part
from pipeline.bank.schema import SCHEMA, conformed
from pipeline.bank.storage import PUZZLES, STAGING, Storage
from pipeline.errors import RequestError

_FEW_VALUES = ["variant", "symmetry", "difficulty", "hardest", "recipe"]


class Encoded(NamedTuple):
    data: pa.Buffer
    rows: int
    sha256: str


def encode_part(rows: pa.Table, schema: pa.Schema = SCHEMA) -> Encoded:
    """This touches no disk, and releases the GIL."""
    sink = pa.BufferOutputStream()
    pq.write_table(
        conformed(rows, schema),
        sink,
        compression="zstd",
        compression_level=1,
        use_dictionary=[*_FEW_VALUES, "techniques.list.element.name", "marks.list.element.type"],
        write_statistics=["difficulty", "rating", "clues"],
    )
    data = sink.getvalue()
    return Encoded(data, len(rows), hashlib.sha256(data).hexdigest())


def open_part(storage: Storage, part: Part) -> pq.ParquetFile:
    """The part's file, if its checksum holds."""
    data = part_bytes(storage, part)
    if damage := damage_of(part, data):
        raise RequestError(
            f"{storage.path / PUZZLES / part.file} {damage}. "
            f"Run `pipeline verify --repair {storage.path}`."
        )
    return pq.ParquetFile(pa.BufferReader(data))


def schema_of(storage: Storage, part: Part) -> pa.Schema | None:
    """From the end of its file alone; None if that is missing or damaged."""
    try:
        with storage.open(f"{PUZZLES}/{part.file}") as file:
            return pq.read_schema(file)
    except (OSError, ValueError, pa.ArrowException):
        return None


def part_bytes(storage: Storage, part: Part) -> bytes | None:
    """A part's file; None if it is missing."""
    # A part that the manifest lists may not have been moved into place yet, or be moving now.
    staged = storage.read(f"{STAGING}/{part.file}")
    return storage.read(f"{PUZZLES}/{part.file}") if damage_of(part, staged) else staged


def damage_of(part: Part, data: bytes | None) -> str | None:
    """What is wrong with a part's file, in words that follow its name."""
    if data is None:
        return "is missing"
    if hashlib.sha256(data).hexdigest() == part.sha256:
        return None
    return "was altered: its checksum differs" if data.endswith(b"PAR1") else "is truncated"


def stray_files(storage: Storage, manifest: Manifest) -> list[str]:
    """What lies among the parts but is not in the manifest."""
    listed = {part.file for part in manifest.parts}
    return [f"{PUZZLES}/{name}" for name in storage.names(PUZZLES) if name not in listed]
