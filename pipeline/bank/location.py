"""Where a bank is: in a folder or in an object store.

Names stay text until they reach `locate`, since a `Path` would spoil a URL.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from pipeline.errors import RequestError

SCHEMES = ("s3", "gs", "az")

# A `Path` turns a URL's two slashes into one. A scheme of one letter would be a Windows drive.
_URL = re.compile(r"([a-z][a-z0-9+.-]+):(/+)(.*)", re.IGNORECASE | re.DOTALL)


class Url(str):
    """A place in an object store, such as `s3://bucket/banks/9x9`."""

    @property
    def scheme(self) -> str:
        return self.partition(":")[0]

    @property
    def bucket(self) -> str:
        return self.split("/")[2]

    @property
    def key(self) -> str:
        return "/".join(self.split("/")[3:])

    def __truediv__(self, name: str) -> "Url":
        return Url(f"{self}/{name}")

    def resolve(self) -> "Url":
        return self


Name = str | os.PathLike[str]
Location = Path | Url


def locate(name: Name) -> Location:
    """The folder or the URL that a user's name for a bank stands for."""
    if not (url := _URL.fullmatch(os.fspath(name))):
        # `./s3:/bank` is a folder, and must stay one when a `Path` has dropped its dot.
        return Path(name).absolute() if is_url(Path(name)) else Path(name)
    scheme, steps = url[1].lower(), [step for step in url[3].split("/") if step]
    # These messages repeat little of the name, which may hold a key.
    if scheme not in SCHEMES:
        raise RequestError(
            f"A bank cannot lie at {scheme}://. Name a place at s3://, gs:// or az://, or a "
            "folder; one with such a name needs ./ before it."
        )
    if not steps or not re.fullmatch(r"[\w.-]+", steps[0], re.ASCII) or "?" in url[3]:
        raise RequestError(
            f"Name a bank in a store as {scheme}://BUCKET/FOLDER. "
            "Its keys and its endpoint go in environment variables."
        )
    if {".", ".."} & set(steps) or not url[3].isprintable():
        raise RequestError(
            f"A name at {scheme}:// cannot hold `.`, `..` or a control character. Spell it out."
        )
    return Url(f"{scheme}://{'/'.join(steps)}")


def is_url(name: Name) -> bool:
    return bool(_URL.fullmatch(os.fspath(name)))


def could_be_a_bank(name: str) -> bool:
    """Whether an argument names a folder or a place in a store, and not a file or a puzzle."""
    in_a_store = name.lower().startswith(tuple(f"{scheme}://" for scheme in SCHEMES))
    return in_a_store or os.path.isdir(name)  # noqa: PTH112 (never raises)


def name_from(folder: Location, place: Location) -> str:
    """The name by which a file in `folder` refers to `place`. It survives moving both together."""
    if isinstance(place, Path) and isinstance(folder, Path):
        with suppress(ValueError):  # They are on different drives.
            return Path(os.path.relpath(place.resolve(), folder.resolve())).as_posix()
    return str(place.resolve())


def named_from(folder: Location, name: str) -> Location:
    """The place that a name from `name_from` refers to."""
    place = locate(name)
    return (
        (folder / place).resolve()
        if isinstance(place, Path) and isinstance(folder, Path)
        else place
    )
