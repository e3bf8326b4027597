"""Histograms for the report: one row of bars for each band, over an axis that they share."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

Histogram = Sequence[Sequence[float]]  # Pairs of a value and its count.

_MOST_BARS = 100
_MOST_TICKS = 7
# Efforts are tallied to two digits, so bins of about equal ratio must start at such numbers.
_DECADE = (10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 71, 80, 90)


class Bar(NamedTuple):
    """One bar of a histogram. Its lengths are percentages of the chart."""

    left: float
    width: float
    height: float
    values: str
    puzzles: int


class Chart(NamedTuple):
    rows: dict[str, list[Bar]]
    ticks: list[tuple[float, str]]


class _Bin(NamedTuple):
    first: float
    last: float
    step: float
    """The distance between neighbouring values in the bin."""


def linear_chart(histograms: Mapping[str, Histogram], step: float) -> Chart:
    """A chart on a linear axis, for values that are multiples of `step`."""
    low, high = (round(end / step) for end in _ends(histograms))
    low, high = max(low - 2, 0), high + 2
    width = math.ceil((high - low + 1) / _MOST_BARS)
    bins = [_Bin(n * step, (n + width - 1) * step, step) for n in range(low, high + 1, width)]
    gap = next(n for n in _round_numbers(8) if high - low < n * _MOST_TICKS)
    ticks = [n * step for n in range(low + 1, high) if n % gap == 0]
    return _chart(histograms, bins, ticks, float, "{:.1f}" if step < 1 else "{:,.0f}")


def ratio_chart(histograms: Mapping[str, Histogram]) -> Chart:
    """A chart on a logarithmic axis, for values of two significant digits, from 10 up."""
    raised = {name: [(max(v, 10), n) for v, n in pairs] for name, pairs in histograms.items()}
    low, high = _ends(raised)
    steps = [10**power for power in range(int(math.log10(high)) + 1)]
    every_bin = (
        _Bin(first * step, (after - 1) * step, step)
        for step in steps
        for first, after in zip(_DECADE, (*_DECADE[1:], 100), strict=True)
    )
    bins = [each for each in every_bin if each.last >= low / 1.6 and each.first <= high * 1.6]
    ticks = [n for n in _round_numbers(len(steps) + 1) if bins[0].last < n < bins[-1].first]
    if len(ticks) >= _MOST_TICKS:
        ticks = [n for n in ticks if str(n)[0] == "1"]
    return _chart(raised, bins, ticks, math.log, "{:,.0f}")


def _round_numbers(decades: int) -> list[int]:
    return [digit * 10**power for power in range(decades) for digit in (1, 2, 5)]


def _ends(histograms: Mapping[str, Histogram]) -> tuple[float, float]:
    values = [value for histogram in histograms.values() for value, _ in histogram]
    return min(values), max(values)


def _chart(
    histograms: Mapping[str, Histogram],
    bins: list[_Bin],
    ticks: Sequence[float],
    scale: Callable[[float], float],
    form: str,
) -> Chart:
    edges = [bins[0].first - bins[0].step / 2, *(each.last + each.step / 2 for each in bins)]
    start, end = scale(edges[0]), scale(edges[-1])

    def percent(value: float) -> float:
        return round(100 * (scale(value) - start) / (end - start), 2)

    lefts = [percent(edge) for edge in edges]
    widths = np.diff(lefts)
    rows = {}
    for name, histogram in histograms.items():
        values, weights = zip(*histogram, strict=True)
        counts = np.histogram(values, edges, weights=weights)[0]
        heights = 100 * (counts / widths) / (counts / widths).max()
        rows[name] = [
            Bar(
                lefts[n],
                round(widths[n], 2),
                round(max(heights[n], 2), 1),  # A single puzzle must still show.
                " to ".join(dict.fromkeys(map(form.format, bins[n][:2]))),
                int(counts[n]),
            )
            for n in np.flatnonzero(counts)
        ]
    return Chart(rows, [(percent(tick), form.format(tick)) for tick in ticks])
