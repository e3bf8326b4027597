"""Finding recipes again. A key is a hash of its recipe, so any recipe that has the key is it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank.manifest import Manifest
from pipeline.maintenance.proving import altered_recipes, is_from_a_later_engine, is_recipe_of

_SEEDS_TRIED = 3000  # The seeds that people type are small.
_SWEEPS = 6  # How many recipes may fail to be found among them, before only known seeds are tried.


class RecipeBook:
    """The recipes of a manifest that can be trusted. Those that it finds go into the manifest."""

    def __init__(self, manifest: Manifest, seed: int | None, is_rebuilt: bool) -> None:
        self._manifest, self._is_rebuilt, self._sought = manifest, is_rebuilt, set[str]()
        self._seeds = [manifest.seed] if seed is None else [seed, manifest.seed]
        self._sweeps_left = _SWEEPS
        self.altered = {key: manifest.recipes[key] for key in altered_recipes(manifest)}
        for key, recipe in list(self.altered.items()):
            self._seek(key, recipe)

    def __contains__(self, key: object) -> bool:
        return key in self._manifest.recipes and key not in self.altered

    def learn_from(self, description: Manifest) -> None:
        for key, recipe in description.recipes.items():
            if is_from_a_later_engine(recipe) or is_recipe_of(key, recipe, self._manifest.variant):
                self._enter(key, recipe)

    def guess_from(self, rows: pa.Table) -> None:
        """Rows tell all of a recipe that has no options, except its seed."""
        for key in rows["recipe"].drop_null().unique().to_pylist():
            if key not in self and key not in self._sought:
                self._sought.add(key)
                self._seek(key, _plainest(rows, key))

    def _seek(self, key: str, recipe: dict[str, Any]) -> None:
        seeds: Iterable[int] = self._seeds
        if self._sweeps_left:
            seeds = chain(seeds, range(_SEEDS_TRIED))
        for seed in seeds:
            if is_recipe_of(key, recipe | {"seed": seed}, self._manifest.variant):
                self._enter(key, recipe | {"seed": seed})
                self._seeds = [*dict.fromkeys([seed, *self._seeds])]
                used = [each.get("seed") for each in self._manifest.recipes.values()]
                if self._is_rebuilt and self._manifest.seed not in used:
                    self._manifest.seed = seed
                return
        self._sweeps_left = max(self._sweeps_left - 1, 0)

    def _enter(self, key: str, recipe: dict[str, Any]) -> None:
        self._manifest.recipes[key] = recipe
        self.altered.pop(key, None)


def _plainest(rows: pa.Table, key: str) -> dict[str, Any]:
    """Only the first engine's parts lack a description."""
    first = pc.index(rows["recipe"], key).as_py()
    band, symmetry = (rows[column][first].as_py() for column in ("difficulty", "symmetry"))
    return {"engine": 1, "band": band, "symmetry": symmetry}
