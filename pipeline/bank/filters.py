"""Choosing a bank's rows by their rating and effort."""

import math
from typing import NamedTuple, Self

import pyarrow.compute as pc

from pipeline.text.ranges import parse_large_range, parse_range

_ROUNDING = 1e-9


class GradeRanges(NamedTuple):
    """Ranges that include both ends. A grade that is only a lower bound meets no upper limit."""

    rating: tuple[float, float] | None = None
    effort: tuple[float, float] | None = None

    @classmethod
    def parse(cls, rating: str | None, effort: str | None) -> Self:
        return cls(
            None if rating is None else parse_range(rating, "rating", "3.0-4.4"),
            None if effort is None else parse_large_range(effort, "effort", "400-600"),
        )

    def given(self) -> dict[str, tuple[float, float]]:
        """The ranges that are set, by the name of their column."""
        return {column: ends for column, ends in self._asdict().items() if ends}

    def condition(self) -> pc.Expression:
        """An Arrow filter for the rows that are within every range."""
        within = pc.scalar(True)
        for column, (low, high) in self.given().items():
            grade = pc.field(column)
            within &= (grade >= low - _ROUNDING) & (grade <= high + _ROUNDING)
            if high < math.inf:
                within &= pc.field("rating_exact")
        return within
