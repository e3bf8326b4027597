"""A bank's statistics as text, with histograms."""

import math
import sys
from collections.abc import Iterator
from typing import Any

_WIDTH = 30
_MOST_BARS = 12


def stats_lines(stats: dict[str, Any]) -> Iterator[str]:
    yield f"{stats['count']:,} {stats['variant']} puzzles"
    for band, figures in stats["bands"].items():
        bounds = figures["lower_bounds"]
        yield f"\n{band}: {figures['count']:,}" + (
            f" ({bounds:,} rated by a lower bound)" if bounds else ""
        )
        for measure in ("clues", "rating", "effort"):
            spread = figures[measure]
            yield f"  {measure}: " + ", ".join(
                f"{key} {spread[key]:g}" for key in ("min", "median", "mean", "max")
            )
            yield from _bars(_binned(spread["histogram"]))
        yield "  puzzles that use each technique:"
        yield from _bars({name: uses["puzzles"] for name, uses in figures["techniques"].items()})


def _binned(histogram: list[list[Any]]) -> dict[str, int]:
    """The count for each bar, by its label. Many values are put into bins of one round width."""
    if len(histogram) <= _MOST_BARS:
        return {f"{value:g}": count for value, count in histogram}
    least = (histogram[-1][0] - histogram[0][0]) / (_MOST_BARS - 1)
    scale = 10.0 ** math.floor(math.log10(least))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= least)
    places = [math.floor(round(value / width, 6)) for value, _ in histogram]
    bins = dict.fromkeys(range(places[0], places[-1] + 1), 0)
    for place, (_, count) in zip(places, histogram, strict=True):
        bins[place] += count
    return {f"from {place * width:g}": count for place, count in bins.items()}


def _bars(counts: dict[str, int]) -> Iterator[str]:
    block = "\N{FULL BLOCK}" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    label_width, most = max([10, *map(len, counts)]), max(counts.values(), default=1)
    for label, count in counts.items():
        bar = block * math.ceil(_WIDTH * count / most)
        yield f"    {label:>{label_width}} {bar:{_WIDTH}} {count:,}"
