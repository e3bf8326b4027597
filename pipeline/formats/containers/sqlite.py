"""An app's pack: each row of the table `puzzles` is a record."""

import json
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.errors import RequestError
from pipeline.formats.containers.rows import read_rows, worth_reading
from pipeline.formats.entry import Find
from pipeline.sudoku.board import Board
from pipeline.text.data import Data

_MAGIC = b"SQLite format 3\0"
_ROWS_AT_ONCE = 8192
_IDENTITY = re.compile("[0-9a-f]{32} [0-9a-f]{16}")
# Never a view, whose rows may have no end.
_COLUMNS = """SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name = ?"""
_CUSTOM = "SELECT CAST(definition AS TEXT) FROM variants WHERE name LIKE 'custom-%'"


def read_pack(data: Data, board: Board | None) -> Iterator[Find]:
    with _on_disk(data) as path, _opened(path, data.name) as pack:
        if not (names := worth_reading(_columns(pack, "puzzles"))):
            raise sqlite3.DataError("it has no table `puzzles`")
        custom = pack.execute(_CUSTOM) if "definition" in _columns(pack, "variants") else ()
        definitions = [json.loads(text or "") for (text,) in custom]
        quoted = ", ".join('"{}"'.format(name.replace('"', '""')) for name in names)
        rows = pack.execute(f"SELECT {quoted} FROM puzzles NOT INDEXED")
        yield from read_rows(names, rows, definitions, board)


def is_pack(path: Path) -> bool:
    try:
        if not path.is_file():  # A pipe could not be read again.
            return False
        with path.open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except OSError:
        return False


def identities_in(path: Path) -> Iterator[list[tuple[str, str]]]:
    """The id and the fingerprint of each of a pack's puzzles, some thousands at a time."""
    with _opened(path, str(path)) as pack:
        found = pack.execute("SELECT id, fingerprint FROM puzzles")
        while some := found.fetchmany(_ROWS_AT_ONCE):
            if not all(_IDENTITY.fullmatch(f"{id} {fingerprint}") for id, fingerprint in some):
                raise sqlite3.DataError("an id or a fingerprint is malformed")
            yield some


def _columns(pack: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in pack.execute(_COLUMNS, [table])]


@contextmanager
def _opened(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        # The library's `read` may be begun on one thread and finished on another.
        with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as pack:
            yield pack
    except (sqlite3.Error, UnicodeError, json.JSONDecodeError, RecursionError) as error:
        raise RequestError(
            f"{name} is a SQLite database, but not a pack as `pipeline export` writes it: "
            f"{error}. Export it again, or save its table of puzzles as CSV."
        ) from None


@contextmanager
def _on_disk(data: Data) -> Iterator[Path]:
    """SQLite opens only a file with a name, so a pipe or an archive's member is copied."""
    if data.file:
        yield Path(data.file.name)
        return
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "pack")).open("wb") as file:
            shutil.copyfileobj(data.stream, file)
        yield path
