"""The one place that touches a bank's files, and the one way in which any file is written.

A file is written aside, synced, and then renamed, so it is whole or absent if its writer dies.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
from filelock import FileLock, Timeout

from pipeline.errors import RequestError, RunError, option

MANIFEST = "manifest.json"
STATS = "stats.json"
REPORT = "report.html"
PUZZLES = "puzzles"
PAGES = "pages"
DAMAGED = "damaged"
STAGING = ".staging"

_LOCK = ".lock"
_NOT_CONTENT = {_LOCK, STAGING, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


class Storage:
    """A bank's folder. Files are named from its top, with `/` between folders."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def content(self) -> set[str]:
        """What a place for a bank holds already, less the litter of desktops and dead writers."""
        with self._reading():
            if self.path.exists() and not self.path.is_dir():
                raise RequestError(
                    f"{self.path} is a file. Name a new or empty folder with {option('out')}."
                )
        return set(self.names("")) - _NOT_CONTENT

    def names(self, folder: str) -> list[str]:
        with self._reading():
            place = self.path / folder
            return sorted(child.name for child in place.iterdir()) if place.is_dir() else []

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def read(self, name: str, limit_bytes: int | None = None) -> bytes | None:
        """None if there is no such file."""
        with self._reading():
            try:
                if limit_bytes and (self.path / name).stat().st_size > limit_bytes:
                    raise RequestError(
                        f"{self.path / name} is larger than the limit of {limit_bytes:,} bytes. "
                        "Restore it from a copy, or name another folder."
                    )
                return (self.path / name).read_bytes()
            except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
                return None

    def open(self, name: str) -> pa.NativeFile:
        """To read only a little of a file. Raises OSError."""
        return pa.PythonFile((self.path / name).open("rb"))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder if need be, and keep every other writer out."""
        lock = FileLock(self.path / _LOCK, timeout=0)
        with self._writing():
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                raise RequestError(
                    f"Another run is writing {self.path}. "
                    f"Wait for it to end, or name another {option('out')}."
                ) from None
        try:
            yield
        finally:
            lock.release()

    def write(self, name: str, data: bytes) -> None:
        self.move(self.stage(name, data), name)

    def stage(self, name: str, data: bytes | pa.Buffer) -> str:
        """Write a file aside, and return the name from which to move it into place."""
        staged = f"{STAGING}/{Path(name).name}"
        with self._writing():
            (self.path / STAGING).mkdir(exist_ok=True)
            (self.path / staged).write_bytes(data)
            _sync(self.path / staged)
        return staged

    def move(self, name: str, new_name: str) -> None:
        with self._writing():
            (self.path / new_name).parent.mkdir(exist_ok=True)
            _rename(self.path / name, self.path / new_name)

    def make_folder(self, name: str) -> None:
        with self._writing():
            (self.path / name).mkdir(exist_ok=True)

    def remove(self, name: str) -> None:
        """A file or a whole folder, if it is there."""
        with self._writing():
            if (self.path / name).is_dir():
                shutil.rmtree(self.path / name)
            (self.path / name).unlink(missing_ok=True)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RequestError(
                f"Cannot read {error.filename or self.path}: {error.strerror}. "
                "Check its name, its rights and the disk."
            ) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RunError(
                f"Cannot write to {self.path}: {error.strerror}. What was stored before is whole. "
                "Make room on that disk, or check the folder's rights."
            ) from None


def refuse_a_bank_s_own(out: Path) -> None:
    """Keep other output from among a bank's parts, and off its own files. Raises OSError."""
    target = out.resolve()
    banks = [folder.parent for folder in (target, *target.parents) if folder.name == PUZZLES]
    banks += [target.parent] * (target.name in (MANIFEST, STATS, REPORT))
    if any((bank / MANIFEST).exists() for bank in banks):
        raise RequestError(
            f"{out} belongs to the bank itself, and {PUZZLES}/ must hold "
            f"only a bank's Parquet parts. Choose another {option('out')}."
        )


@contextmanager
def staging(out: Path, goes_last: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """A scratch folder whose files are moved beside `out`, if the block succeeds."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=".pipeline-", dir=out.parent)
    except OSError as error:
        raise unwritable(out, error) from None
    try:
        with scratch as name:
            yield (folder := Path(name))
            for written in folder.rglob("*"):
                _sync(written)
            for written in sorted(folder.iterdir(), key=goes_last):
                _rename(written, out.parent / written.name)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(
            f"{error.filename2 or out} cannot be written: {error.strerror}. "
            "Free some space or close the file, and try again."
        ) from None


def unwritable(out: Path, error: OSError) -> RequestError:
    return RequestError(
        f"{out} cannot be written: {error.strerror}. Choose another {option('out')}."
    )


def _rename(source: Path, target: Path) -> None:
    source.replace(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    is_folder = path.is_dir()
    if is_folder and os.name != "posix":
        return
    descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
