"""Files that are not a bank's, such as a book: written aside, synced, and then renamed together."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from pipeline.bank.storage.folder import rename, sync
from pipeline.errors import RequestError, RunError, option

_SCRATCH = ".pipeline-"
_TOKEN_BYTES = 8
# SQLite would replay these into whichever database next has their name.
_JOURNALS = ("-wal", "-shm", "-journal")
_SQLITE = b"SQLite format 3\0"


class Staging:
    """New files, which take their places in the order in which they were added."""

    def __init__(self, out: Path, cleaning: ExitStack) -> None:
        self._out, self._cleaning = out, cleaning
        self._scratch_in: dict[Path, Path] = {}
        self._staged: dict[Path, Path] = {}
        self._unwanted: list[Path] = []

    def path_for(self, file: Path) -> Path:
        """Where to write what is to become the file. A link to the file stays a link."""
        try:
            target = file.resolve()
            # Nothing is made in sight until all is written, not even a folder.
            folder = next(parent for parent in target.parents if parent.exists())
            if folder not in self._scratch_in:
                self._scratch_in[folder] = self._cleaning.enter_context(_scratch(folder))
        except OSError as error:
            raise unwritable(self._out, error) from None
        self._staged[target] = self._scratch_in[folder] / f"{len(self._staged)}{file.suffix}"
        return self._staged[target]

    def write(self, file: Path, data: bytes) -> bool:
        """Whether the file changes. One that does not keeps its time, for whatever uploads it."""
        if file.is_file() and file.stat().st_size == len(data) and file.read_bytes() == data:
            return False
        self.path_for(file).write_bytes(data)
        return True

    def remove(self, file: Path) -> None:
        """Remove a file of an earlier run, once all the new ones are written."""
        self._unwanted.append(file)

    @property
    def removed(self) -> list[Path]:
        """The files to remove that no new file replaces."""
        return [file for file in self._unwanted if file.resolve() not in self._staged]

    def finish(self) -> None:
        for target, staged in self._staged.items():
            sync(staged)
            with suppress(FileNotFoundError):
                shutil.copymode(target, staged)
        for file in self.removed:
            file.unlink(missing_ok=True)
        for target, staged in self._staged.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            if is_database(staged):
                for ending in _JOURNALS:
                    Path(f"{target}{ending}").unlink(missing_ok=True)
            rename(staged, target)
        for folder in {file.parent for file in self._unwanted} - {self._out, self._out.parent}:
            with suppress(OSError):  # It is not empty.
                folder.rmdir()


@contextmanager
def staging(out: Path) -> Iterator[Staging]:
    """No file is replaced unless the block succeeds. Messages speak of `out`."""
    try:
        with ExitStack() as cleaning:
            yield (staged := Staging(out, cleaning))
            staged.finish()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(
            f"{error.filename2 or out} cannot be written: {error.strerror}. "
            "Free some space or close the file, and try again."
        ) from None


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """A private folder. Its lock tells later runs whether the run that made it is still alive."""
    for lock_file in folder.glob(f"{_SCRATCH}{'[0-9a-f]' * 2 * _TOKEN_BYTES}.lock"):
        # Its run is alive, or it is another user's.
        with suppress(OSError), _claimed(lock_file, timeout=0):
            pass
    with _claimed(folder / f"{_SCRATCH}{secrets.token_hex(_TOKEN_BYTES)}.lock") as scratch:
        scratch.mkdir(0o700)
        yield scratch


@contextmanager
def _claimed(lock_file: Path, timeout: float = -1) -> Iterator[Path]:
    """Hold a scratch folder's lock, and remove both afterwards."""
    scratch = lock_file.with_suffix("")
    lock = FileLock(lock_file, timeout)
    lock.acquire()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()
        lock_file.unlink(missing_ok=True)


def is_database(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_SQLITE)) == _SQLITE


def unwritable(out: Path, error: OSError) -> RequestError:
    return RequestError(
        f"{out} cannot be written: {error.strerror}. Choose another {option('out')}."
    )
