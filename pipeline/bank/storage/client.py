"""Calls to an object store, with retries. No error message shows the store's keys."""

import logging
import re
import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from obstore.exceptions import AlreadyExistsError, BaseError, PreconditionError
from obstore.store import ObjectStore, from_url

from pipeline.bank.location import Url
from pipeline.bank.storage.settings import settings_for, usual_keys
from pipeline.errors import RequestError, RunError
from pipeline.retrying import Failure, retry

PATIENCE_SECONDS = 60.0
FIRST_PATIENCE_SECONDS = 10.0  # A store that has never answered is more likely misnamed than away.

_HASTE_SECONDS = 0.3
_NO_BUCKET = ("NoSuchBucket", "ContainerNotFound")
_PASSING = (408, 409, 429)
_PAUSES = (0.125, 0.25, 0.5, 1.0, 2.0)  # In seconds. The last one repeats.
_WARN_AT_FAILURE = 3

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class ConflictError(Exception):
    """The condition of a write did not hold."""


class _UnavailableError(Exception):
    """A failure that may pass. Its message follows the words "the store"."""


class Client:
    """The connections to one bucket, which all the banks in it share."""

    def __init__(self, root: Url) -> None:
        self._root = root
        self._has_answered = False
        try:
            # obstore would not repeat a conditional write, so all retrying is done here.
            self._store = from_url(root, retry_config={"max_retries": 0})
        except (BaseError, ValueError):
            raise self._misconfigured() from None

    def call(self, request: Callable[[ObjectStore], Result], patient: bool = True) -> Result | None:
        """Make a request, and repeat it while the store is away: briefly, unless `patient`.

        Returns None if the object, or the requested range of it, does not exist.
        """
        patience = PATIENCE_SECONDS if self._has_answered else FIRST_PATIENCE_SECONDS
        patience = patience if patient else _HASTE_SECONDS
        deadline = time.monotonic() + patience

        def pause_after(failure: Failure) -> float:
            if time.monotonic() >= deadline:
                raise RunError(
                    f"The store of {self._root} {failure.error}, after {patience:g} seconds of "
                    "trying. What was stored before is whole. Check the store, its endpoint and "
                    "the link."
                ) from None
            if failure.number == _WARN_AT_FAILURE:
                log.warning("The store of %s %s. Trying again.", self._root, failure.error)
            return _PAUSES[min(failure.number, len(_PAUSES)) - 1]

        return retry(partial(self._call_once, request), (_UnavailableError,), pause_after)

    def _call_once(self, request: Callable[[ObjectStore], Result]) -> Result | None:
        try:
            result = request(self._store)
        except (AlreadyExistsError, PreconditionError):
            raise ConflictError from None
        except (BaseError, OSError) as error:
            if cause := self._passing_cause(error):
                raise _UnavailableError(cause) from None
            return None
        self._has_answered = True
        return result

    def _passing_cause(self, error: Exception) -> str | None:
        """The cause of a failure that may pass; None for a missing object. Others raise."""
        # The error's own text holds the endpoint, and may hold a key.
        text = str(error)
        status = _status_of(error)
        code = found[1] if (found := re.search(r"<Code>(\w{1,60})</Code>", text)) else str(status)
        if not status:
            if "HTTP error: builder error" in text:
                raise self._misconfigured() from None
            return "has a certificate that is not trusted" if "Certificate" in text else "is silent"
        # A server that is starting again may not know its buckets yet.
        if status >= 500 or status in _PASSING or (code in _NO_BUCKET and self._has_answered):
            return f"answers {code}"
        if status in (404, 416) and code not in _NO_BUCKET:
            return None
        refusal = RunError if self._has_answered else RequestError
        if code in _NO_BUCKET:
            raise refusal(f"There is no bucket {self._root}. Make it, or check its name.") from None
        if status in (401, 403):
            raise refusal(
                f"The store of {self._root} refused the key ({code}). "
                f"Check {usual_keys(self._root.scheme)}, and the key's rights to the bucket."
            ) from None
        raise refusal(
            f"The store of {self._root} refused a request ({code}). "
            "Check the bucket's name, its region and the endpoint."
        ) from None

    def _misconfigured(self) -> RequestError:
        hint = ""
        if self._root.scheme == "s3":
            hint = " An http:// endpoint needs AWS_ALLOW_HTTP=true."
        return RequestError(
            f"The environment's settings for {self._root} cannot be used. "
            f"Check {usual_keys(self._root.scheme)}, and the endpoint.{hint}"
        )


def _status_of(error: Exception) -> int | None:
    """An error's HTTP status; None if the store gave no answer."""
    if found := re.search(r"status code: (\d{3})", str(error)):
        return int(found[1])
    if "redirect without LOCATION" in str(error):  # Amazon's answer for a bucket in another region.
        return 301
    return 404 if isinstance(error, FileNotFoundError) else None


def client_for(place: Url) -> Client:
    return _client(Url(f"{place.scheme}://{place.bucket}"), settings_for(place.scheme))


@lru_cache(maxsize=16)
def _client(root: Url, settings: object) -> Client:
    """`settings` is only a key of the cache: a program that changes them gets a new client."""
    return Client(root)
