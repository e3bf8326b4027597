"""Where a bank lies. Names stay text until they reach here, since a `Path` would spoil a URL."""

import os
from pathlib import Path

Name = str | os.PathLike[str]
Location = Path


def locate(name: Name | Location) -> Location:
    return Path(name)


def could_be_a_bank(name: str) -> bool:
    """Whether a word is the name of a place for banks, and not of a file or a puzzle."""
    return os.path.isdir(name)  # noqa: PTH112 (never raises)
