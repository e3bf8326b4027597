"""The usual name of a cell, such as r1c2."""

import re

CELL_NAME = re.compile(r"r(\d{1,3})c(\d{1,3})", re.ASCII | re.IGNORECASE)


def place_named(name: str) -> tuple[int, int] | None:
    """The row and the column, counted from 0. None if the text is no cell's name."""
    match = CELL_NAME.fullmatch(name.strip())
    return (int(match[1]) - 1, int(match[2]) - 1) if match else None
