"""Keeping a second writer out of a bank in a store, without letting a dead one block the next.

The writer keeps rewriting the lock's object. Another writer that sees the object unchanged for a
whole lease takes it over. No clocks are compared, and the bank's safety rests on the manifest's own
conditional write.
"""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from obstore.store import ObjectStore

from pipeline.bank.location import Url
from pipeline.bank.storage.base import LOCK, taken
from pipeline.bank.storage.client import Client, ConflictError
from pipeline.errors import PipelineError, RequestError, RunError

if TYPE_CHECKING:
    from obstore import ObjectMeta, PutResult, UpdateVersion

LEASE_SECONDS = 6.0

log = logging.getLogger(__name__)


class ConditionalObject:
    """An object that is written only if nobody else has written it since we last read it."""

    def __init__(self, client: Client, place: Url) -> None:
        self._client, self._key = client, place.key
        self._version: UpdateVersion | None = None

    def read(self) -> bytes | None:
        """The object's bytes, or None if it is missing. The next write expects this version."""

        def get(store: ObjectStore) -> tuple[bytes, UpdateVersion]:
            version = _version_of((found := store.get(self._key)).meta)
            return found.bytes().to_bytes(), version

        data, self._version = self._client.call(get) or (None, None)
        return data

    def write(self, data: bytes, mark: bytes, patient: bool = True) -> bool:
        """Returns False if another writer has changed the object.

        `mark` is in everything that this writer writes, and in nothing that another does.
        """

        def put(store: ObjectStore) -> UpdateVersion:
            return _version_of(store.put(self._key, data, mode=self._version or "create"))

        while True:
            with suppress(ConflictError):
                if version := self._client.call(put, patient):
                    self._version = version
                    return True
            # The conflict may be with a write of our own, whose answer was lost.
            before = self._version
            if mark not in (self.read() or b"") or self._version == before:
                self._version = before
                return False


def _version_of(written: ObjectMeta | PutResult) -> UpdateVersion:
    """An object's version. S3 and Azure go by its ETag, and Google by its generation number."""
    version: UpdateVersion = {"e_tag": written["e_tag"]}
    return version | {"version": written["version"]} if written["version"] else version


class Lease:
    """A bank's lock in a store. A thread renews it while it is held."""

    def __init__(self, client: Client, bank: Url, token: str) -> None:
        self._client, self._bank, self._token = client, bank, token
        self._lock = ConditionalObject(client, bank / LOCK)
        self._beats, self._renewed_at = count(), 0.0
        self._renewing = Lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._take()
        ended = Event()
        heartbeat = Thread(target=self._beat, args=[ended], name="lease", daemon=True)
        heartbeat.start()
        try:
            self._check_conditional_writes()
            yield
        finally:
            ended.set()
            heartbeat.join()
            with suppress(PipelineError):
                if self._renew(patient=False):
                    key = (self._bank / LOCK).key
                    self._client.call(lambda store: store.delete(key), patient=False)

    def check(self) -> None:
        """Call this before a write, since a frozen or cut-off writer may have lost its lease."""
        if time.monotonic() - self._renewed_at > LEASE_SECONDS / 2 and not self._renew():
            raise displaced(self._bank)

    def _take(self) -> None:
        seen, deadline = self._lock.read(), time.monotonic() + LEASE_SECONDS
        if seen:
            log.info("%s is locked. Waiting to see whether its writer is alive.", self._bank)
        while seen and time.monotonic() < deadline:
            time.sleep(LEASE_SECONDS / 12)
            if (now := self._lock.read()) and now != seen:
                raise taken(self._bank)
            seen = now
        if not self._renew():
            raise taken(self._bank)

    def _check_conditional_writes(self) -> None:
        """Refuse a store that lets the lock's object be created a second time."""
        key, data = (self._bank / LOCK).key, self._token.encode()
        with suppress(ConflictError):
            self._client.call(lambda store: store.put(key, data, mode="create"))
            raise RequestError(
                f"The store of {self._bank} ignores conditional writes, so nothing could keep a "
                "second writer out. Upgrade it, or make the bank in a folder and upload that."
            )

    def _beat(self, ended: Event) -> None:
        while not ended.wait(LEASE_SECONDS / 6):
            with suppress(PipelineError):  # The next write will report the failure.
                if not self._renew(patient=False):
                    return

    def _renew(self, patient: bool = True) -> bool:
        with self._renewing:
            started, data = time.monotonic(), f"{self._token} {next(self._beats)}\n"
            is_ours = self._lock.write(data.encode(), self._token.encode(), patient)
            self._renewed_at = started if is_ours else -LEASE_SECONDS
            return is_ours


def displaced(bank: Url) -> RunError:
    """The error for a writer whose lease another writer has taken over."""
    return RunError(
        f"Another run is writing {bank}: it took the bank over while this one was silent. "
        "What was stored is whole. Wait for that run to end."
    )
