"""A part's bytes: Parquet whose footer describes the part, with checksums for each column."""

import zlib
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.bank.records import Checks, digest_of
from pipeline.bank.schema import SCHEMA, conformed

DESCRIPTION_KEY = b"pipeline"
UNREADABLE = (KeyError, OSError, ValueError, pa.ArrowException)

_FEW_VALUES = [
    *("variant", "symmetry", "difficulty", "hardest", "recipe"),
    *("techniques.list.element.name", "marks.list.element.type"),
]
_OPTIONS = {
    "compression": "zstd",
    "compression_level": 1,
    "use_dictionary": _FEW_VALUES,
    "write_statistics": ["difficulty", "rating", "clues"],
}


class Encoded(NamedTuple):
    """A part's compressed rows, still without the footer that describes them."""

    data: Callable[[bytes], pa.Buffer]
    """Returns the whole file, given the part's description. It can be called only once."""
    rows: int
    ids: str
    """The digest of the rows' ids."""


def encode_part(rows: pa.Table) -> Encoded:
    """Compress rows in memory. This releases the GIL, so it can run on another thread."""
    sink = pa.BufferOutputStream()
    file = pq.ParquetWriter(sink, SCHEMA, write_page_checksum=True, **_OPTIONS)
    file.write_table(conformed(rows, SCHEMA))

    def finish(description: bytes) -> pa.Buffer:
        file.add_key_value_metadata({DESCRIPTION_KEY: description})
        file.close()
        return sink.getvalue()

    return Encoded(finish, len(rows), digest_of(rows))


def footer_length(end: bytes | memoryview) -> int:
    """The length of a Parquet file's footer and last eight bytes, read from those bytes."""
    return int.from_bytes(end[-8:-4], "little") + 8


def checks_of(data: bytes | memoryview) -> Checks:
    """The CRCs of a part's footer and column chunks."""
    view = memoryview(data)
    start = len(view) - footer_length(view)
    chunks = _chunks(pq.read_metadata(pa.BufferReader(view)))
    return Checks(
        footer_start=start,
        size=len(view),
        footer=_crc(view[start:]),
        chunks="".join(_crc(view[span.start : span.stop]) for _, span in chunks),
    )


def some_columns(
    checks: Checks, columns: Collection[str], read: Callable[[Sequence[range]], list[bytes]]
) -> pq.ParquetFile | None:
    """A Parquet file of which only these columns are fetched; None if a CRC does not match."""
    if checks.footer_start >= checks.size:
        return None
    [footer] = read([range(checks.footer_start, checks.size)])
    if not footer or _crc(footer) != checks.footer:
        return None
    metadata = pq.read_metadata(pa.BufferReader(footer))
    wanted = {n: span for n, (name, span) in enumerate(_chunks(metadata)) if name in columns}
    image = np.zeros(checks.footer_start + len(footer), np.uint8)  # Untouched pages take no memory.
    pieces = read([*wanted.values()]) if wanted else []
    for (n, span), piece in zip(wanted.items(), pieces, strict=True):
        if _crc(piece) != checks.chunks[8 * n : 8 * n + 8]:
            return None
        image[span.start : span.stop] = np.frombuffer(piece, np.uint8)
    return pq.ParquetFile(pa.BufferReader(pa.py_buffer(image)), metadata=metadata)


def _chunks(metadata: pq.FileMetaData) -> list[tuple[str, range]]:
    """Each column chunk of a file: the name of its column, and its range of bytes."""
    chunks = []
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for chunk in map(group.column, range(group.num_columns)):
            start = chunk.dictionary_page_offset or chunk.data_page_offset
            span = range(start, start + chunk.total_compressed_size)
            chunks.append((chunk.path_in_schema.partition(".")[0], span))
    return chunks


def _crc(data: bytes | memoryview) -> str:
    return f"{zlib.crc32(data):08x}"
