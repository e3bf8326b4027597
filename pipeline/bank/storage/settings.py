"""A store's keys and endpoint, which obstore takes from the environment. No message shows them."""

import os
import re
from typing import NamedTuple

from pipeline.errors import RequestError

MACHINE_KEYS = "PIPELINE_MACHINE_KEYS"


class _Cloud(NamedTuple):
    prefix: str
    usual: str
    """The variables that most users set, for messages."""
    keys: tuple[str, ...]
    """The names, after the prefix, of the variables that can each provide keys."""


_CLOUDS = {
    "s3": _Cloud(
        "AWS_",
        "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
        (
            *("ACCESS_KEY_ID", "WEB_IDENTITY_TOKEN_FILE", "SKIP_SIGNATURE"),
            *("CONTAINER_CREDENTIALS_RELATIVE_URI", "CONTAINER_CREDENTIALS_FULL_URI"),
        ),
    ),
    "gs": _Cloud(
        "GOOGLE_",
        "GOOGLE_APPLICATION_CREDENTIALS",
        (
            *("APPLICATION_CREDENTIALS", "BEARER_TOKEN", "SKIP_SIGNATURE"),
            *("SERVICE_ACCOUNT", "SERVICE_ACCOUNT_KEY", "SERVICE_ACCOUNT_PATH"),
        ),
    ),
    "az": _Cloud(
        "AZURE_",
        "AZURE_STORAGE_ACCOUNT_NAME and AZURE_STORAGE_ACCOUNT_KEY",
        (
            *("STORAGE_ACCOUNT_KEY", "STORAGE_ACCESS_KEY", "STORAGE_MASTER_KEY", "STORAGE_TOKEN"),
            *("STORAGE_SAS_KEY", "STORAGE_SAS_TOKEN", "STORAGE_CLIENT_SECRET", "CLIENT_SECRET"),
            *("FEDERATED_TOKEN_FILE", "USE_AZURE_CLI", "STORAGE_USE_EMULATOR", "SKIP_SIGNATURE"),
        ),
    ),
}
# For some variables: a pattern of their names, the form of a value, and that form in words.
# obstore's native code panics on a value that cannot go into an HTTP request.
_FORMS = (
    (
        r"^[A-Z]+(_STORAGE)?_ENDPOINT(_URL(_S3)?)?$",
        r"https?://[\w.:\[\]-]+(/[!-~]*)?",
        "an http:// or https:// URL",
    ),
    (r"_(ACCESS_KEY_ID|SECRET_ACCESS_KEY|TOKEN)$", r"[ -~]*", "one line of plain text"),
    (r"_REGION$", r"[\w-]*", "a name such as us-east-1"),
)


def usual_keys(scheme: str) -> str:
    return _CLOUDS[scheme].usual


def settings_for(scheme: str) -> frozenset[tuple[str, str]]:
    """The environment variables that a cloud's client reads. Refuses any that cannot work."""
    cloud = _CLOUDS[scheme]
    found = {name: value for name, value in os.environ.items() if name.startswith(cloud.prefix)}
    # Without keys, obstore would wait on a cloud's metadata address, which most machines lack.
    if not any(map(_is_set, [MACHINE_KEYS, *(cloud.prefix + key for key in cloud.keys)])):
        raise RequestError(
            f"There are no keys for {scheme}://. Set {cloud.usual}, "
            f"or {MACHINE_KEYS}=1 on a cloud's machine that has a role of its own."
        )
    for name, value in found.items():
        for names, form, words in _FORMS:
            if re.search(names, name) and not re.fullmatch(form, value, re.ASCII):
                raise RequestError(f"{name} must be {words}. Set it again, or unset it.")
    return frozenset(found.items())


def _is_set(name: str) -> bool:
    return os.getenv(name, "").lower() not in ("", "0", "false", "no", "off")
