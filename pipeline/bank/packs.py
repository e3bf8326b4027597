"""An app's pack as `export` wrote it: telling one, and reading its rows back."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import pyarrow as pa

from pipeline.bank.schema import MARKS_TYPE, SCHEMA
from pipeline.bank.storage.staging import is_database
from pipeline.formats.sets.sqlite import ADDED_COLUMNS, PACK_CONTENTS
from pipeline.sudoku.puzzle import columns_filled
from pipeline.sudoku.variant import Variant

_ROWS_AT_ONCE = 8192


def columns_of_our_pack(file: Path) -> set[str]:
    """Empty unless the file is a database with what an export writes, and nothing of the user's."""
    with suppress(OSError, sqlite3.Error):
        if file.is_file() and is_database(file):
            with _opened(file) as pack:
                names = {name for (name,) in pack.execute("SELECT name FROM sqlite_master")}
                columns = {column[1] for column in pack.execute("PRAGMA table_info(puzzles)")}
            own_names = {name for name in names if not name.startswith("sqlite_")}
            if own_names == PACK_CONTENTS and columns <= {*SCHEMA.names, *ADDED_COLUMNS}:
                return columns
    return set()


def identities_in(file: Path) -> Iterator[tuple[Variant, pa.Table]]:
    """The puzzles of our pack with their hashes, far sooner than a reader of any database."""
    with _opened(file) as pack:
        for name, definition in pack.execute("SELECT name, definition FROM variants").fetchall():
            variant = Variant.from_definition(json.loads(definition))
            names = ["id", "fingerprint", *columns_filled(variant)]
            query = f"SELECT {', '.join(names)} FROM puzzles NOT INDEXED WHERE variant = ?"
            found = pack.execute(query, [name])
            while rows := found.fetchmany(_ROWS_AT_ONCE):
                columns = dict(zip(names, zip(*rows, strict=True), strict=True))
                if "marks" in columns:
                    columns["marks"] = pa.array(map(json.loads, columns["marks"]), MARKS_TYPE)
                yield variant, pa.table(columns)


def _opened(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))
