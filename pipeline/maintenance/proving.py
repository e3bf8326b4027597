"""Proving stored rows from their text, and their recipes from their keys."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from pipeline.bank.faults import find_faults
from pipeline.bank.jobs import job_on
from pipeline.bank.manifest import Manifest
from pipeline.bank.records import Part
from pipeline.bank.stats import have_grades
from pipeline.bank.verify_job import graded_job_rows, may_be_nested, regrade_request, verify_request
from pipeline.errors import RequestError
from pipeline.execution.coordinator import Job
from pipeline.execution.jobs import Message, unpack
from pipeline.generation.recipe import Recipe
from pipeline.grading.ladders import can_nest
from pipeline.kernel import ENGINE_VERSION, ENGINES_THAT_GRADE_ALIKE
from pipeline.sudoku.variant import Variant

UseProofs = Callable[[int, pa.Table, pa.Table], None]


def proof_jobs(
    variant: Variant, table: pa.Table, engine: int, use: UseProofs
) -> Iterator[tuple[Job, int]]:
    """`use` is given the place of some rows, those rows, and what was proved of them."""

    def unpacked(start: int, rows: pa.Table, result: Message) -> None:
        use(start, rows, unpack(result["rows"]))

    # A later engine may grade a little differently, and be no less right.
    is_known, start = engine in ENGINES_THAT_GRADE_ALIKE, 0
    while len(rows := table[start : start + graded_job_rows(variant)]):
        slow = np.cumsum(may_be_nested(rows) & can_nest(variant))
        rows = rows[: np.searchsorted(slow, graded_job_rows(variant, nested=True), "right")]
        request = regrade_request(rows, engine) if is_known else verify_request(rows)
        yield job_on(variant, "verify", request, partial(unpacked, start, rows)), len(rows)
        start += len(rows)


def grading_engine(part: Part, manifest: Manifest) -> int:
    """Rows that were made again have the grades of their recipe's engine, whoever stored them."""
    engines = (manifest.recipes.get(made.recipe, {}).get("engine") for made in part.by_recipe)
    return 1 if part.engine == ENGINE_VERSION and 1 in engines else part.engine


def faults_of(rows: pa.Table, proofs: pa.Table) -> dict[int, str]:
    """The first fault of each bad row, by its place, in words that follow "the puzzle"."""
    ungraded = np.flatnonzero(~have_grades(rows)).tolist()
    return dict.fromkeys(ungraded, "is stored with a damaged grade") | find_faults(rows, proofs)


def is_recipe_of(key: str, recipe: Mapping[str, Any], variant: Variant) -> bool:
    """A key is a hash of its recipe and the rules."""
    try:
        return Recipe.from_dict(recipe).key(variant) == key
    except RequestError:
        return False


def altered_recipes(manifest: Manifest) -> list[str]:
    """A later engine's are taken on trust."""
    return [
        key
        for key, recipe in manifest.recipes.items()
        if not is_from_a_later_engine(recipe) and not is_recipe_of(key, recipe, manifest.variant)
    ]


def is_from_a_later_engine(recipe: Mapping[str, Any]) -> bool:
    return isinstance(engine := recipe.get("engine"), int) and engine > ENGINE_VERSION
