"""Keeping a book's effort from falling where one band gives way to a harder one.

Bands overlap in effort. So the last puzzles of one and the first of the next are exchanged for
spares, as few as will do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pipeline.grading.bands import BANDS
from pipeline.publish.choosing.ordering import effort_of
from pipeline.publish.choosing.sources import Supplier
from pipeline.publish.choosing.stock import EVERY_BAND, Choice
from pipeline.publish.listing import Printed

_FEWEST_SPARES = 10


@dataclass(eq=False)
class Stretch:
    """A section's puzzles of one band."""

    supplier: Supplier
    band: str
    count: int
    candidates: list[Choice]
    """Those that are chosen, and then the spares."""

    @property
    def chosen(self) -> list[Choice]:
        return self.candidates[: self.count]


def stretches_of(supplier: Supplier, choices: Sequence[Choice]) -> list[Stretch]:
    alike = {band: [choice for choice in choices if choice.band == band] for band in EVERY_BAND}
    return [Stretch(supplier, band, len(some), some) for band, some in alike.items() if some]


def smooth(stretches: Sequence[Stretch], printed: Printed) -> None:
    """The stretches are in the book's order."""
    seams = list(_seams(stretches))
    if all(_efforts(low.chosen)[-1] <= _efforts(high.chosen)[0] for low, high in seams):
        return
    for stretch in dict.fromkeys(stretch for seam in seams for stretch in seam):
        spares = max(stretch.count, _FEWEST_SPARES)
        stretch.candidates += stretch.supplier.spares(stretch.band, spares, printed)
    for low, high in seams:
        _part(low, high)


def _seams(stretches: Sequence[Stretch]) -> Iterator[tuple[Stretch, Stretch]]:
    for low, high in pairwise(stretches):
        is_one_variant = len({*low.supplier.variants, *high.supplier.variants}) == 1
        if is_one_variant and high.band in BANDS[EVERY_BAND.index(low.band) + 1 :]:
            yield low, high


def _part(low: Stretch, high: Stretch) -> None:
    """At the effort that costs the fewest exchanges. If there is none, as nearly as can be."""
    below, above = _efforts(low.chosen), _efforts(high.chosen)
    if below[-1] <= above[0]:
        ceiling = floor = above[0]
    else:
        ceiling = _efforts(low.candidates)[low.count - 1]
        floor = _efforts(high.candidates)[-high.count]
    if ceiling < floor:
        cuts = np.clip([*below, *above], ceiling, floor)
        exchanges = np.searchsorted(above, cuts) - np.searchsorted(below, cuts, "right")
        ceiling = floor = cuts[exchanges.argmin()]
    low.candidates = [choice for choice in low.candidates if effort_of(choice) <= ceiling]
    high.candidates = [choice for choice in high.candidates if effort_of(choice) >= floor]


def _efforts(choices: Sequence[Choice]) -> list[float]:
    return sorted(map(effort_of, choices))
