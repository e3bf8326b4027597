"""Reading parts. A part is a Parquet file of rows, whose checksums the manifest holds."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.bank.location import Location
from pipeline.bank.manifest import Manifest, NoManifestError, read_manifest
from pipeline.bank.parquet import DESCRIPTION_KEY, UNREADABLE, footer_length, some_columns
from pipeline.bank.records import Part
from pipeline.bank.schema import SCHEMA
from pipeline.bank.storage import PUZZLES, STAGING, Storage
from pipeline.bank.storage.base import is_litter
from pipeline.errors import RequestError


def open_part(
    storage: Storage, part: Part, columns: Collection[str] | None = None
) -> pq.ParquetFile:
    """A part's file, if its checksums match. From a store, only `columns` are fetched."""
    if storage.is_remote and columns and part.checks:
        read = partial(storage.read_spans, f"{PUZZLES}/{part.file}")
        if file := some_columns(part.checks, columns, read):
            return file
    data, damage = read_part(storage, part)
    try:
        if not damage:
            return pq.ParquetFile(pa.BufferReader(data))
    except UNREADABLE:
        damage = "is not a readable part"
    raise needs_repair(storage.path, f"{storage.path / PUZZLES / part.file} {damage}")


def needs_repair(bank: Location, fault: str) -> RequestError:
    """The error for a fault that `verify --repair` can put right."""
    return RequestError(f"{fault}. Run `pipeline verify --repair {bank}`.")


def has_current_format(storage: Storage, part: Part, size: int) -> bool:
    """Whether a part has every column, describes itself, and has its ids in the manifest."""
    footer = _footer_of(storage, f"{PUZZLES}/{part.file}", size)
    if not footer or part.ids is None or DESCRIPTION_KEY not in (footer.metadata or {}):
        return False
    return set(footer.schema.to_arrow_schema().names) >= set(SCHEMA.names)


def _footer_of(storage: Storage, name: str, size: int) -> pq.FileMetaData | None:
    """A Parquet file's metadata, read from its end alone; None if that is missing or damaged."""
    if size < 8:
        return None
    [end] = storage.read_spans(name, [range(size - 8, size)])
    [footer] = storage.read_spans(name, [range(max(size - footer_length(end), 0), size)])
    try:
        return pq.read_metadata(pa.BufferReader(footer))
    except UNREADABLE:
        return None


def read_part(storage: Storage, part: Part) -> tuple[bytes | None, str | None]:
    """A part's bytes, and what is wrong with them, if anything."""
    data = storage.read(name := f"{PUZZLES}/{part.file}")
    if not damage_of(part, data):
        return data, None
    # A part that the manifest lists may not have been moved into place yet, or be moving now.
    staged = [f"{STAGING}/{file}" for file in storage.files(STAGING) if file.startswith(part.file)]
    for data in map(storage.read, [*staged, name]):
        if not (damage := damage_of(part, data)):
            return data, None
    if data is not None and _was_upgraded(storage, part, data):
        return data, None
    return data, damage


def _was_upgraded(storage: Storage, part: Part, data: bytes) -> bool:
    """Whether a writer has stored the same rows as `data` since this reader read the manifest."""
    with suppress(NoManifestError):
        for now in read_manifest(storage).parts:
            if (now.file, now.rows, now.by_recipe) == (part.file, part.rows, part.by_recipe):
                return part.ids in (None, now.ids) and not damage_of(now, data)
    return False


def damage_of(part: Part, data: bytes | None) -> str | None:
    """What is wrong with a part's file, in words that follow its name."""
    if data is None:
        return "is missing"
    if hashlib.sha256(data).hexdigest() == part.sha256:
        return None
    return "was altered: its checksum differs" if data.endswith(b"PAR1") else "is truncated"


def stray_files(names: Collection[str], manifest: Manifest) -> list[str]:
    """The names, from a listing of puzzles/, that the manifest does not list."""
    listed = {part.file for part in manifest.parts}
    return [name for name in names if name not in listed and not is_litter(name)]
