"""Lists in a sentence."""

from collections.abc import Iterable


def series(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as `a, b and c`."""
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last
