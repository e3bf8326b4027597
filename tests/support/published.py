"""Printing books and calendars as a user does, and reading what they say that they hold."""

import csv
import json
from pathlib import Path

from support.puzzles import run


def command(words, *more, expect=0):
    """A command's summary, or else its refusal."""
    done = run(*words.split(), *more, "--json", expect=expect)
    return done.stderr if expect else json.loads(done.stdout)


def write_book(*sections, name="book.toml", title="Nights", top=""):
    """Each section is a title, and its keys."""
    tables = (
        f'[[sections]]\ntitle = "{heading}"\n'
        + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        for heading, keys in sections
    )
    Path(name).write_text(f'title = "{title}"\npaper = "a5"\n{top}\n{"".join(tables)}')


def lines_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save_lines(name, lines, **dialect):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]), **dialect)
        writer.writeheader()
        writer.writerows(lines)


def ids_of(name):
    return [line["id"] for line in lines_of(name) if line["id"]]


def files_in(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def names_in(folder="."):
    return sorted(path.name for path in Path(folder).glob("[!.]*"))
