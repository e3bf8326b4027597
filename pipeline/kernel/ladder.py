"""A ladder of techniques as the kernel takes it. src/rate/ladder.hpp is the C++ side."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from pipeline.kernel import _native


class TechniqueSpec(Protocol):
    """What the kernel needs to know of a technique."""

    @property
    def name(self) -> str: ...

    @property
    def lowest(self) -> float: ...

    @property
    def finder(self) -> str: ...

    @property
    def size(self) -> int: ...

    @property
    def cost(self) -> tuple[float, float]: ...


class Ladder:
    """Techniques in the order in which the rater tries them, on a scale that is cut into bands."""

    def __init__(
        self,
        techniques: Sequence[TechniqueSpec],
        beyond: float,
        band_floors: Mapping[str, float],
        unsolved: float = 0,
    ) -> None:
        """`beyond` is the lower bound on the rating of a puzzle that no technique can finish.

        A solve that stops short adds `unsolved` times the square of its open cells to its effort.
        """
        self.names = tuple(technique.name for technique in techniques)
        self.lowest = {technique.name: technique.lowest for technique in techniques}
        self.band_floors = band_floors
        self.beyond = round(10 * beyond)
        self.listings = [
            (t.name, t.finder, t.size, round(10 * t.lowest), *t.cost) for t in techniques
        ]
        self.native = _native.Ladder(self.listings, self.beyond, unsolved)
