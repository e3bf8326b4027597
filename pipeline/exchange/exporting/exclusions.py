"""The puzzles that an export must leave out. A repeat is what it is to `generate`, by default."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank import open_bank
from pipeline.bank.keys import default_distinct, keys_in, keys_of
from pipeline.bank.location import Location, Name, could_be_a_bank
from pipeline.bank.reader import banks_inside
from pipeline.bank.storage import MANIFEST
from pipeline.errors import RequestError, option
from pipeline.exchange.exporting.card import CARD, is_said_to_be_empty
from pipeline.exchange.exporting.request import Export
from pipeline.exchange.importing import fits
from pipeline.formats.containers.sqlite import identities_in, is_pack
from pipeline.formats.entry import Entry
from pipeline.formats.reading import read_puzzles
from pipeline.formats.sets.contents import is_custom
from pipeline.jobs.describe import identity_columns
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles, Truths
from pipeline.sudoku.variant import Variant
from pipeline.text.terminal import printable

_ENTRIES_AT_ONCE = 2048


class Exclusions:
    def __init__(self, request: Export) -> None:
        self._variants = request.variants
        places: list[Name] = []
        self.files: list[str] = []
        for name in request.exclude:
            inside = banks_inside(name)
            if _is_a_bank(name):
                places += inside or [name]
            else:
                places += inside
                self.files += _files(name, inside)
        banks = list(map(open_bank, places))
        self._keys = {each: keys_in(banks, each) for each in map(default_distinct, self._variants)}
        for file in self.files:
            self._add_file(file)
        printed = request.printed
        self.files += printed.files
        self._printed_fingerprints = printed.fingerprints
        self._printed_ids = {
            length: pa.array(each for each in printed.ids if len(each) == length)
            for length in set(map(len, printed.ids))
        }

    def hold(self, variant: Variant, rows: pa.Table) -> Truths:
        """Which of the rows are excluded, by their `id` and `fingerprint`."""
        distinct = default_distinct(variant)
        held = self._keys[distinct].contains(keys_of(rows, distinct))
        for length, starts in self._printed_ids.items():
            held |= np.array(pc.is_in(pc.utf8_slice_codeunits(rows["id"], 0, length), starts))
        if self._printed_fingerprints and distinct == "isomorph":
            held |= [each in self._printed_fingerprints for each in rows["fingerprint"].to_pylist()]
        return held

    def _add(self, rows: pa.Table) -> None:
        for distinct, keys in self._keys.items():
            keys.add_new(keys_of(rows, distinct))

    def _add_file(self, file: str) -> None:
        if is_pack(Path(file)):  # Far quicker than reading its puzzles.
            for some in identities_in(Path(file)):
                self._add(pa.table(list(zip(*some, strict=True)), names=["id", "fingerprint"]))
            return
        unread = self._add_entries(read_puzzles([file]))
        # Most formats give a custom variant only by name, and the banks have its rules.
        for variant in filter(is_custom, self._variants):
            if named := {place for place, error in unread.items() if repr(variant.name) in error}:
                again = (entry for entry in read_puzzles([file], variant) if entry.place in named)
                unread = {p: unread[p] for p in unread if p not in named} | self._add_entries(again)
        for place, error in unread.items():
            raise RequestError(
                f"{option('exclude')} cannot read {place}, so its puzzle might be exported. "
                f"{error} Correct it, or import the file into a bank and exclude that."
            )

    def _add_entries(self, entries: Iterable[Entry]) -> dict[str, str]:
        """Returns what was wrong at each place that could not be read."""
        unread, entries = {}, iter(entries)
        while some := list(islice(entries, _ENTRIES_AT_ONCE)):
            puzzles: dict[Variant, list[Puzzle]] = defaultdict(list)
            for entry in some:
                if not entry.puzzle:
                    unread[entry.place] = entry.error or ""
                    continue
                # A puzzle that states no rules may be one of any bank that it fits.
                guessed = (v for v in self._variants if entry.assumed and fits(entry, v))
                for variant in {entry.puzzle.variant, *guessed}:
                    puzzles[variant].append(entry.puzzle)
            for variant, alike in puzzles.items():
                self._add(pa.table(identity_columns(Puzzles.of(variant, alike))))
        return unread


def _is_a_bank(name: str) -> bool:
    is_other_folder = os.path.isdir(name) and not os.path.lexists(f"{name}/{MANIFEST}")  # noqa: PTH112
    return could_be_a_bank(name) and not is_other_folder


def _files(name: str, banks: Collection[Location]) -> Iterator[str]:
    """The file, or those in the folder, such as an earlier data set, that are in no bank."""
    folder = Path(name)
    if not could_be_a_bank(name):
        yield name
        return
    files = [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.name != CARD and not is_said_to_be_empty(path)
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not any(parent in banks for parent in path.parents)
    ]
    if not (files or banks):
        raise RequestError(
            f"{option('exclude', printable(name))} is neither a bank nor a folder of puzzles. "
            "Check its name."
        )
    yield from files
