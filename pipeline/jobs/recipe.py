"""A recipe is all that shapes a puzzle. With an attempt's number, it always gives one row."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from hashlib import blake2b
from typing import Any, Self

from pydantic import StrictInt, ValidationError
from pydantic.dataclasses import dataclass

from pipeline.errors import RequestError
from pipeline.grading.bands import BANDS, band_of, band_range
from pipeline.grading.ladders import techniques_by_name
from pipeline.jobs.placing import is_cut, most_clues, setting_of
from pipeline.kernel import ENGINE_VERSION, Aim
from pipeline.kernel.generation import NO_CAGES, Cages
from pipeline.sudoku.board import Cells
from pipeline.sudoku.identity import rules_id
from pipeline.sudoku.symmetry import DEFAULT_SYMMETRY, around_the_centre
from pipeline.sudoku.variant import Variant
from pipeline.validation import describe

Range = tuple[float, float | None]  # None is an open end.
ANY: Range = (0.0, None)

# Harder bands have larger cages.
_CAGES = {
    "easy": Cages(2, 4, 52),
    "medium": Cages(2, 5, 53),
    "hard": Cages(2, 6, 56),
    "expert": Cages(2, 7, 60),
    "extreme": Cages(2, 8, 65),
}
# The share of a board's cells that publishers leave as clues. Harder bands need deeper digging.
_BOARD_CLUES = {"easy": 0.37, "medium": 0.34}


@dataclass(frozen=True)
class Recipe:
    seed: StrictInt
    band: str | None = None
    symmetry: str = DEFAULT_SYMMETRY
    minimal: bool = False
    rating: Range = ANY
    clues: Range = ANY
    require: tuple[str, ...] = ()
    pattern: Cells = ()
    engine: StrictInt = ENGINE_VERSION
    cage_size: Range = ANY

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Keys that a later release may add are ignored."""
        try:
            return cls(**data)
        except ValidationError as error:
            cause = describe(error, cls)[0]
            raise RequestError(
                f"A recipe cannot be read: {cause} Restore the manifest from a copy."
            ) from None

    def key(self, variant: Variant) -> str:
        """Its name in the manifest, and the source of its attempts' randomness."""
        # Options at their defaults are left out, so that a new option changes no old key.
        chosen = {
            f.name: getattr(self, f.name)
            for f in fields(self)
            if getattr(self, f.name) != f.default
        }
        rules = [rules_id(variant)], variant.jigsaw
        text = json.dumps([rules, chosen | {"engine": self.engine}], sort_keys=True)
        return blake2b(text.encode(), digest_size=8).hexdigest()

    def asks_the_same(self, other: "Recipe") -> bool:
        """Whether the two differ at most in their engine version."""
        return replace(other, engine=self.engine) == self

    def aim(self, variant: Variant) -> Aim:
        lowest, highest = _closed(self.rating)
        techniques = techniques_by_name(variant)
        hardest = max([lowest, *(techniques[name].lowest for name in self.require)])
        if self.band:
            floor, ceiling = band_range(self.band)
            lowest, highest = max(lowest, floor), min(highest, ceiling)
        elif self.require and not self.minimal and highest == math.inf:
            # Someone who asks for an X-wing does not want it buried under chains.
            highest = band_range(band_of(hardest) or BANDS[-1])[1]
        clues, band = _closed(self.clues), band_of(max(lowest, hardest)) or BANDS[-1]
        cages = self._cages(band, variant) if is_cut(variant) else NO_CAGES
        if self.clues == ANY and (most := most_clues(variant, band)) is not None:
            clues = (0, len(self.pattern) or most)
        setting = setting_of(variant, band)
        if setting and (self.clues != ANY or self.pattern):
            setting = setting._replace(usual_clues=(0, 0))
        aim = Aim(
            self.symmetry,
            (lowest, highest),
            clues,
            self.require,
            self.minimal,
            self.pattern,
            cages,
            setting,
        )
        # With further units, a grid that kept so many clues would need no other.
        is_plain = not setting and variant.units == variant.units_of_kind("row", "column", "box")
        if variant.board.has_several_grids and is_plain and self.band in _BOARD_CLUES:
            return replace(aim, few_enough_clues=int(_BOARD_CLUES[self.band] * variant.cell_count))
        return aim

    def _cages(self, band: str, variant: Variant) -> Cages:
        usual, centre = _CAGES[band], around_the_centre(self.symmetry, variant.board)
        low, high = self.cage_size
        smallest = math.ceil(low) or usual.smallest
        largest = max(usual.largest, smallest + 2, centre) if high is None else int(high)
        return Cages(smallest, min(largest, variant.size), usual.growth)


def _closed(ends: Range) -> tuple[float, float]:
    return ends[0], math.inf if ends[1] is None else ends[1]
