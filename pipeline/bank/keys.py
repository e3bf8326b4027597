"""Puzzles' ids and fingerprints, and a compact set of them that tells repeats a batch at a time."""

import binascii
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline.bank.reader import Bank
from pipeline.errors import RequestError
from pipeline.kernel import fingerprints
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

Keys = NDArray[np.uint64]

KEY_COLUMNS = {"exact": "id", "isomorph": "fingerprint"}
_REHASH_STEP = 1 << 16


def default_distinct(variant: Variant) -> str:
    """What counts as a repeat by default. Small grids have too few classes of isomorphs."""
    return "exact" if variant.size <= 5 else "isomorph"


def identity_columns(puzzles: Puzzles) -> dict[str, pa.Array]:
    """The columns that follow from the puzzles' text alone."""
    return {
        "id": pa.array(puzzle_ids(puzzles), pa.string()),
        "fingerprint": pa.array(fingerprints(puzzles), pa.string()),
        "clues": pa.array(puzzles.clue_counts().astype("int16")),
    }


def keys_of(rows: pa.Table | pa.RecordBatch, distinct: str) -> Keys:
    """The first 64 bits of each row's id or fingerprint."""
    if not len(rows):
        return np.zeros(0, np.uint64)
    _, text = text_of(rows[KEY_COLUMNS[distinct]])
    words = np.frombuffer(binascii.unhexlify(text), np.uint64)
    return np.maximum(words.reshape(len(rows), -1)[:, 0], 1)  # Zero marks a free slot.


def text_of(strings: pa.Array | pa.ChunkedArray) -> tuple[NDArray[np.int32], pa.Buffer]:
    """The offset at which each string ends, and the bytes of all the strings end to end."""
    if isinstance(strings, pa.ChunkedArray):
        # Combining would copy even a lone chunk.
        strings = strings.chunk(0) if strings.num_chunks == 1 else strings.combine_chunks()
    _, offsets, text = strings.buffers()
    edges = np.frombuffer(offsets, np.int32, len(strings) + 1, 4 * strings.offset)
    return edges[1:] - edges[0], text[edges[0] : edges[-1]]


def are_first(keys: Keys) -> NDArray[np.bool_]:
    """Which keys do not repeat an earlier one."""
    ordered = np.sort(keys)
    if (ordered[1:] != ordered[:-1]).all():
        return np.ones(len(keys), bool)
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return first


class KeySet:
    """A set of keys, as a hash table in one array: 16 to 32 bytes a key, against Python's 70."""

    def __init__(self) -> None:
        self._slots = np.zeros(1024, np.uint64)
        self._count = 0

    def contains(self, keys: Keys) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self._slots[self._places(keys)] != 0
        return found

    def add(self, keys: Keys) -> None:
        self._count += len(keys)
        if 2 * self._count > len(self._slots):
            old, self._slots = self._slots, np.zeros(2 << self._count.bit_length(), np.uint64)
            for start in range(0, len(old), _REHASH_STEP):
                some = old[start : start + _REHASH_STEP]
                self._insert(some[some != 0])
        self._insert(keys)

    def add_new(self, keys: Keys) -> NDArray[np.bool_]:
        """Add the keys, and return which of them were new: neither in the set nor repeated."""
        new = are_first(keys) & ~self.contains(keys)
        self.add(keys[new])
        return new

    def _insert(self, keys: Keys) -> None:
        while len(keys):
            places = self._places(keys)
            self._slots[places] = keys
            keys = keys[self._slots[places] != keys]  # Retry the keys that lost their slot.

    def _places(self, keys: Keys) -> NDArray[np.intp]:
        """Each key's slot in the table, or the free slot that it would take."""
        last = len(self._slots) - 1
        places = (keys & np.uint64(last)).astype(np.intp)
        probing = np.arange(len(keys))
        while len(probing):
            held = self._slots[places[probing]]
            probing = probing[(held != 0) & (held != keys[probing])]
            places[probing] = (places[probing] + 1) & last
        return places


def keys_in(banks: Iterable[Bank], distinct: str) -> KeySet:
    """The keys of all the rows of these banks."""
    keys = KeySet()
    for bank in banks:
        for batch in bank.batches([KEY_COLUMNS[distinct]]):
            keys.add(checked_keys(bank, batch, distinct))
    return keys


def checked_keys(bank: Bank, rows: pa.Table | pa.RecordBatch, distinct: str) -> Keys:
    """The keys of some of a bank's rows. A malformed key is reported as damage to the bank."""
    try:
        return keys_of(rows, distinct)
    except ValueError:
        raise RequestError(
            f"{bank.path} has a malformed {KEY_COLUMNS[distinct]}. "
            f"Run `pipeline verify --repair {bank.path}`."
        ) from None
