"""Where a print's files go. They replace older ones only once all of them are whole."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from pipeline.bank.storage import checking, staging
from pipeline.errors import RequestError, option
from pipeline.publish.listing import OF_A_PRINT, has_columns

MAX_PICTURES = 2_000


def check_destination(out: Path, listing: Path, excluded: Iterable[str]) -> None:
    """Refuse, before any work, to write where something would be lost."""
    with checking(out, out, listing):
        if not listing.exists():
            return
        if any(Path(path).exists() and listing.samefile(path) for path in excluded):
            raise RequestError(
                f"This print would overwrite {listing}, the list that it excludes. "
                f"Give the new volume another {option('out')}."
            )
        if not has_columns(listing, OF_A_PRINT):
            raise RequestError(
                f"This print would overwrite {listing}, which is not the list of an earlier print. "
                f"Move that file, or choose another {option('out')}."
            )


def numbered_files(out: Path, count: int) -> list[Path]:
    """One picture takes the name that was given, and several are numbered."""
    digits = max(3, len(str(count)))
    files = [out.with_stem(f"{out.stem}-{n:0{digits}}") for n in range(1, count + 1)]
    return [out] if count == 1 else files


def staging_of(out: Path) -> AbstractContextManager[Path]:
    # The list goes last, so that it never describes a book that failed to arrive.
    return staging(out, goes_last=lambda file: file.suffix == ".csv")
