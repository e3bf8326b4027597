"""The rows of the banks that an export takes, in the banks' order."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank.keys import KeySet, default_distinct, keys_of
from pipeline.exchange.exporting.exclusions import Exclusions
from pipeline.exchange.exporting.request import Export, Rows
from pipeline.grading.bands import even_shares
from pipeline.sudoku.puzzles import Truths

_ANY = "any"
_TO_CHOOSE = ("id", "fingerprint", "difficulty", "rating", "rating_exact", "effort")


class Choice:
    def __init__(self, request: Export, exclusions: Exclusions) -> None:
        self._request, self._exclusions = request, exclusions
        # A count is split evenly over the bands named, the easiest taking any rest.
        self.missing = even_shares(request.count, request.bands or [_ANY]) if request.count else {}
        self.excluded = self.repeats = 0

    def rows(self, columns: Sequence[str] | None) -> Iterator[Rows]:
        """With these columns at least, or with all. The tallies are right once it has ended."""
        left, variants = self._shares(), list(map(self._request.variant_of, self._request.banks))
        needed = columns and list(dict.fromkeys((*columns, *_TO_CHOOSE)))
        for number, rows in self._qualifying(needed):
            taken = np.full(len(rows), not self.missing)
            for band in self.missing:
                first = np.flatnonzero(_are_in(band, rows))[: left[number, band]]
                taken[first] = True
                left[number, band] -= len(first)
                self.missing[band] -= len(first)
            yield variants[number], rows if taken.all() else rows.filter(taken)
            if self.missing and not left.total():
                return

    def _shares(self) -> Counter[tuple[int, str]]:
        """Of each band's count, by bank: as even as what they hold allows."""
        numbers = range(len(self._request.banks))
        if not self.missing or len(numbers) == 1:
            return Counter({(0, band): count for band, count in self.missing.items()})
        shares: Counter[tuple[int, str]] = Counter()
        for number, rows in self._qualifying(_TO_CHOOSE):
            shares.update({(number, band): int(_are_in(band, rows).sum()) for band in self.missing})
        for band, count in self.missing.items():
            poorest_first = sorted(numbers, key=lambda number: shares[number, band])
            for served, number in enumerate(poorest_first):
                even = -(-count // (len(numbers) - served))  # Rounded up.
                shares[number, band] = min(shares[number, band], even)
                count -= shares[number, band]
        return shares

    def _qualifying(self, columns: Sequence[str] | None) -> Iterator[tuple[int, pa.Table]]:
        """Each with its bank's number. A bank's own isomorphs stay: its maker asked for them."""
        request, earlier = self._request, KeySet()
        self.excluded = self.repeats = 0
        for number, bank in enumerate(request.banks):
            own_keys = []
            for batch in bank.batches(columns):
                rows = pa.Table.from_batches([batch])
                if request.bands:
                    rows = rows.filter(pc.field("difficulty").isin(request.bands))
                if request.ranges.given():
                    rows = rows.filter(request.ranges.condition())
                keys = keys_of(rows, default_distinct(bank.variant))
                excluded = self._exclusions.hold(bank.variant, rows)
                repeats = earlier.contains(keys) & ~excluded
                self.excluded += int(excluded.sum())
                self.repeats += int(repeats.sum())
                if number + 1 < len(request.banks):
                    own_keys.append(keys)
                is_out = excluded | repeats
                yield number, rows.filter(~is_out) if is_out.any() else rows
            for keys in own_keys:
                earlier.add_new(keys)


def _are_in(band: str, rows: pa.Table) -> Truths:
    if band == _ANY:
        return np.ones(len(rows), bool)
    return np.array(pc.equal(rows["difficulty"], band), bool)
