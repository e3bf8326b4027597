"""Output that is not a bank, such as a book or an export: written aside, synced, and renamed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.bank.location import is_url
from pipeline.bank.storage.base import MANIFEST, PUZZLES, REPORT, STATS
from pipeline.bank.storage.folder import rename, sync
from pipeline.errors import RequestError, RunError, option


def refuse_a_bank_s_own(out: Path) -> None:
    """Keep other output from among a bank's parts, and off its own files. Raises OSError."""
    if is_url(out):
        raise RequestError(
            f"Only a bank can be written to a store. Give {option('out')} a name on this machine, "
            "and upload the result."
        )
    target = out.resolve()
    banks = [folder.parent for folder in (target, *target.parents) if folder.name == PUZZLES]
    banks += [target.parent] * (target.name in (MANIFEST, STATS, REPORT))
    if any((bank / MANIFEST).exists() for bank in banks):
        raise RequestError(
            f"{out} belongs to the bank itself, and {PUZZLES}/ must hold "
            f"only a bank's Parquet parts. Choose another {option('out')}."
        )


@contextmanager
def checking(out: Path, *files: Path) -> Iterator[None]:
    """Refuse a place where `out`, or else the files named for it, cannot go; and then look on."""
    try:
        refuse_a_bank_s_own(out)
        for path in files or [out]:
            if path.is_dir():
                raise RequestError(f"{path} is a folder. Choose another {option('out')}.")
        yield
    except OSError as error:
        raise unwritable(out, error) from None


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
                sync(written)
            for written in sorted(folder.iterdir(), key=goes_last):
                rename(written, out.parent / written.name)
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
