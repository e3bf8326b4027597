"""SQLite: each row of each table is a record."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pipeline.errors import RequestError
from pipeline.formats.containers.rows import read_rows, worth_reading
from pipeline.formats.containers.unpacking import naming_damage
from pipeline.formats.finds import FilePart, Find, ReadContext
from pipeline.text.data import Data
from pipeline.text.terminal import printable

_ERRORS = sqlite3.Error, UnicodeError, json.JSONDecodeError, RecursionError
# Never a view, a virtual table or a generated column, whose rows or values may have no end.
_TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite^_%' ESCAPE '^'"""
_COLUMNS = "SELECT name FROM pragma_table_info(?)"
_CUSTOM = "SELECT CAST(definition AS TEXT) FROM variants WHERE name LIKE 'custom-%'"


def read_database(data: Data, context: ReadContext) -> Iterator[FilePart]:
    with _on_disk(data) as path, _opened(path, data.name) as database:
        tables = [name for (name,) in database.execute(_TABLES)]
        definitions = []
        # A pack as `export` writes it has its puzzles in one table, and describes them in the rest.
        if {"puzzles", "variants"} <= set(tables) and "definition" in _columns(
            database, "variants"
        ):
            tables = ["puzzles"]
            definitions = [json.loads(text or "") for (text,) in database.execute(_CUSTOM)]
        for table in tables:
            place = f"{data.name}[{printable(table)}]" if tables[1:] else data.name
            yield FilePart(
                place, "a SQLite database", _read_table(database, table, definitions, context)
            )


def _read_table(
    database: sqlite3.Connection, table: str, definitions: list[Any], context: ReadContext
) -> Iterator[Find]:
    with naming_damage(f"The table {printable(table)} of a SQLite database", *_ERRORS):
        names = worth_reading(_columns(database, table))
        query = f"SELECT {', '.join(map(_quoted, names))} FROM {_quoted(table)} NOT INDEXED"
        yield from read_rows(
            names, database.execute(query), definitions, context, may_be_other=True
        )


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _columns(pack: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in pack.execute(_COLUMNS, [table])]


@contextmanager
def _opened(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        # The library's `read` may be begun on one thread and finished on another.
        with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as pack:
            yield pack
    except _ERRORS as error:
        raise RequestError(
            f"{name} is a SQLite database, but cannot be read: {error}. "
            "Export it again, or save its table of puzzles as CSV."
        ) from None


@contextmanager
def _on_disk(data: Data) -> Iterator[Path]:
    """The path of the database. SQLite needs one, so a pipe or an archive's member is copied."""
    if data.file:
        yield Path(data.file.name)
        return
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "pack")).open("wb") as file:
            shutil.copyfileobj(data.stream, file)
        yield path
