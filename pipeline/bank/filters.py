"""Conditions on a bank's rows."""

import math
from typing import NamedTuple, Self

import pyarrow.compute as pc

from pipeline.text.ranges import parse_large_range, parse_range

_ROUNDING = 1e-9


class GradeRanges(NamedTuple):
    """Both ends are included. A grade that is a lower bound meets no upper limit."""

    rating: tuple[float, float] | None = None
    effort: tuple[float, float] | None = None

    @classmethod
    def parse(cls, rating: str | None, effort: str | None) -> Self:
        return cls(
            None if rating is None else parse_range(rating, "rating", "3.0-4.4"),
            None if effort is None else parse_large_range(effort, "effort", "400-600"),
        )

    def given(self) -> dict[str, tuple[float, float]]:
        """By the name of the column."""
        return {column: ends for column, ends in self._asdict().items() if ends}

    def condition(self) -> pc.Expression:
        within = pc.scalar(True)
        for column, (low, high) in self.given().items():
            grade = pc.field(column)
            within &= (grade >= low - _ROUNDING) & (grade <= high + _ROUNDING)
            if high < math.inf:
                within &= pc.field("rating_exact")
        return within
