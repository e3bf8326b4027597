"""A bank's statistics: counts, and the spread of clues, rating, effort and techniques per band."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pipeline.bank.parts import needs_repair
from pipeline.bank.reader import Bank
from pipeline.grading.bands import BANDS
from pipeline.grading.ladders import ladder_of

UNGRADED = "ungraded"
# Each with a limit that no value reaches.
_MEASURES = {"clues": 30_000, "rating": 100, "effort": 1e15}
_COLUMNS = (*_MEASURES, "difficulty", "rating_exact", "hardest", "techniques")


def band_rows(batch: pa.RecordBatch) -> dict[str, pa.RecordBatch]:
    """A batch's rows, split by band."""
    bands = batch["difficulty"].fill_null(UNGRADED)
    return {band: batch.filter(pc.equal(bands, band)) for band in bands.unique().to_pylist()}


def have_grades(rows: pa.Table | pa.RecordBatch) -> NDArray[np.bool_]:
    """Which rows have a plausible grade: every column present, and within its range."""
    sound = _truths(pc.is_in(rows["difficulty"], pa.array([*BANDS, None])))
    sound &= _truths(rows["rating_exact"].is_valid()) & _truths(rows["techniques"].is_valid())
    for measure, limit in _MEASURES.items():
        values = np.asarray(rows[measure])  # A null becomes NaN, which is in no range.
        sound &= (values >= 0) & (values < limit)
    uses = pc.list_flatten(rows["techniques"])
    names, steps = (pc.struct_field(uses, field) for field in ("name", "count"))
    if not (counted := _truths(names.is_valid()) & (np.asarray(steps) >= 0)).all():
        lengths = np.asarray(pc.list_value_length(rows["techniques"]).fill_null(0))
        sound[np.repeat(np.arange(len(rows)), lengths)[~counted]] = False
    return sound


def _truths(column: pa.Array | pa.ChunkedArray) -> NDArray[np.bool_]:
    return np.array(column, bool)


def bank_stats(bank: Bank) -> dict[str, Any]:
    """What stats.json holds. Only counts are kept, so memory does not grow with the bank."""
    counts: dict[str, _BandCounts] = defaultdict(_BandCounts)
    for batch in bank.batches(_COLUMNS):
        if not have_grades(batch).all():
            raise needs_repair(bank.path, f"A puzzle in {bank.path} has a damaged grade")
        for band, rows in band_rows(batch).items():
            counts[band].add(rows)
    ladder = ladder_of(bank.variant, nested=True).names
    return {
        "variant": bank.variant.name,
        "count": len(bank),
        "bands": {
            band: counts[band].stats(ladder) for band in (*BANDS, UNGRADED) if band in counts
        },
    }


class _BandCounts:
    """How often each value of each column occurs in one band."""

    def __init__(self) -> None:
        self.counts: dict[str, Counter[Any]] = defaultdict(Counter)

    def add(self, rows: pa.RecordBatch) -> None:
        for column in ("clues", "rating", "rating_exact", "hardest"):
            self._count(column, rows[column])
        self._count("effort", pa.array(_two_digits(rows["effort"].to_numpy(zero_copy_only=False))))
        names, steps = rows["techniques"].flatten().flatten()
        self._count("puzzles", names)
        names = names.dictionary_encode()
        totals = np.bincount(names.indices.to_numpy(), steps.to_numpy()).astype(int).tolist()
        self.counts["steps"].update(dict(zip(names.dictionary.to_pylist(), totals, strict=True)))

    def _count(self, name: str, values: pa.Array) -> None:
        found, counts = (array.to_pylist() for array in values.value_counts().flatten())
        self.counts[name].update(dict(zip(found, counts, strict=True)))

    def stats(self, ladder: Sequence[str]) -> dict[str, Any]:
        counts = self.counts
        order = {name: place for place, name in enumerate(ladder)}
        used = sorted(counts["puzzles"], key=lambda name: order.get(name, len(order)))
        return {
            "count": counts["clues"].total(),
            "lower_bounds": counts["rating_exact"][False],
            **{measure: _spread(counts[measure]) for measure in _MEASURES},
            "techniques": {
                name: {key: counts[key][name] for key in ("puzzles", "steps", "hardest")}
                for name in used
            },
        }


def _two_digits(values: np.ndarray) -> np.ndarray:
    """The values rounded to two significant digits, so that there are few to count."""
    scale = 10 ** (1 - np.floor(np.log10(np.maximum(values, 0.01))))
    rounded: np.ndarray = np.round(np.round(values * scale) / scale, 3)
    return rounded


def _spread(histogram: Counter[float]) -> dict[str, Any]:
    values = sorted(histogram)
    counts = [histogram[value] for value in values]
    middle = int(np.searchsorted(np.cumsum(counts), sum(counts) / 2))
    return {
        "min": values[0],
        "median": values[middle],
        "mean": round(float(np.average(values, weights=counts)), 2),
        "max": values[-1],
        "histogram": [list(pair) for pair in zip(values, counts, strict=True)],
    }
