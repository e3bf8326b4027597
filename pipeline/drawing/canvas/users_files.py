"""Reading a picture or a PDF that a user names."""

from pathlib import Path

from pipeline.errors import RequestError

_MOST_MEGABYTES = 200


def read_users_file(path: Path, what: str) -> bytes:
    """The file's bytes. `what` names its kind in the error for a missing, huge or empty file."""
    try:
        if not path.is_file():
            raise RequestError(f"There is no file {path}. Check the name of the {what}.")
        if path.stat().st_size > _MOST_MEGABYTES * 1_000_000:
            raise RequestError(
                f"The {what} {path} is too large: the most is {_MOST_MEGABYTES} MB. "
                "Save it at a lower resolution."
            )
        data = path.read_bytes()
    except OSError as error:
        raise RequestError(f"The {what} {path} cannot be read: {error.strerror}.") from None
    if not data:
        raise RequestError(f"The {what} {path} is empty. Save it again.")
    return data
