"""Train, validation and test sets, as ranges of the 64-bit fingerprint, which isomorphs share."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pyarrow as pa

from pipeline.errors import RequestError, option

SET_NAMES = ("train", "validation", "test")

Split = dict[str, int]
"""For each set, the fingerprint at which it ends."""


def parse_split(text: str) -> Split:
    """The sets that shares such as 90,5,5 ask for."""
    words = re.split(r"[,;:/\s]+", text.replace("%", "").strip())
    is_numeric = all(re.fullmatch(r"\d{1,3}(\.\d{1,6})?|\.\d{1,6}", w, re.ASCII) for w in words)
    shares = [Fraction(word) for word in words] if is_numeric else []
    if len(shares) not in (2, 3) or sum(shares) not in (1, 10, 100):
        raise RequestError(
            f"{option('split')} takes the shares of train, validation and test, or of train and "
            "test, "
            f"adding up to 100, such as 90,5,5; not {text[:40]!r}."
        )
    names = SET_NAMES if len(shares) == 3 else SET_NAMES[::2]
    ends = (int(end / sum(shares) * 2**64) for end in accumulate(shares))
    return dict(zip(names, ends, strict=True))


def by_set(rows: pa.Table, split: Split | None) -> Iterator[tuple[str, pa.Table]]:
    """Each set that gets any of the rows. Without a split there is one, which has no name."""
    if not split:
        yield "", rows
        return
    ends, fingerprints = list(split.values()), rows["fingerprint"].to_pylist()
    places = np.array([bisect_right(ends, int(each[:16], 16)) for each in fingerprints])
    for place, name in enumerate(split):
        if place in places:
            yield name, rows.filter(places == place)
