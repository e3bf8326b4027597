"""A bank's files, and what any place that keeps them must do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager

from pipeline.bank.location import Location
from pipeline.errors import RequestError, option

MANIFEST = "manifest.json"
STATS = "stats.json"
REPORT = "report.html"
EXCLUDED = "excluded.npz"
PUZZLES = "puzzles"
PAGES = "pages"
DAMAGED = "damaged"
STAGING = ".staging"
LOCK = ".lock"
KEPT_BY_A_BANK = {MANIFEST, STATS, REPORT, EXCLUDED, PUZZLES, PAGES, DAMAGED, STAGING, LOCK}

_LITTER = {".DS_Store", ".directory", "Thumbs.db", "desktop.ini", "lost+found"}


def is_litter(name: str) -> bool:
    """Whether a desktop or a file system leaves such a file wherever it goes."""
    return name in _LITTER or name.startswith("._")


class Storage(ABC):
    """Files are named from the bank's top, with `/` between folders.

    Each is whole or absent if its writer dies.
    """

    path: Location
    is_remote = False
    token = ""
    """What tells this writer's files from another's, where a lock can be lost."""

    def content(self) -> set[str]:
        """What a place for a bank holds already, less the litter of desktops and dead writers."""
        return {name for name in self._top() if not is_litter(name)} - {LOCK, STAGING}

    def has(self, name: str) -> bool:
        return self.size(name) is not None

    def stage(self, name: str, data: bytes | memoryview) -> str:
        """Write a file aside, and return the name from which to move it into place."""
        staged = f"{STAGING}/{name.rpartition('/')[2]}{self.token}"
        self._put(staged, data)
        return staged

    @abstractmethod
    def files(self, folder: str) -> dict[str, int]:
        """The names in a folder, with their sizes."""

    @abstractmethod
    def size(self, name: str) -> int | None:
        """None if there is no such file."""

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """None if there is no such file."""

    @abstractmethod
    def read_spans(self, name: str, spans: Sequence[range]) -> list[bytes]:
        """Stretches of a file. They come short or empty where the file is."""

    @abstractmethod
    def locked(self) -> AbstractContextManager[None]:
        """Keep every other writer out."""

    @abstractmethod
    def write(self, name: str, data: bytes) -> None: ...

    @abstractmethod
    def move(self, name: str, new_name: str) -> None: ...

    @abstractmethod
    def remove(self, name: str) -> None:
        """If it is there."""

    @abstractmethod
    def _top(self) -> list[str]: ...

    @abstractmethod
    def _put(self, name: str, data: bytes | memoryview) -> None: ...


def taken(place: Location) -> RequestError:
    return RequestError(
        f"Another run is writing {place}. Wait for it to end, or name another {option('out')}."
    )
