"""Hiding a broker's password. It stands alone because commands import it as they start."""

import re

# Greedy, since a password that was not escaped may itself hold @, / or #.
_CREDENTIALS = re.compile(r"^((?:--broker=)?(?:[\w+]*:/+)?)(?:.*:.*|(?<=/).+)(@[^@]*)$", re.DOTALL)
_IN_QUERY = re.compile(r"(password=).*", re.IGNORECASE | re.DOTALL)


def without_passwords(url: str) -> str:
    """A URL, or a `--broker=` argument, with `***` in place of its password."""
    return _CREDENTIALS.sub(r"\1:***\2", _IN_QUERY.sub(r"\1***", url))
