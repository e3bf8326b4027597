"""The generate job: a run of attempts at one recipe, and the rows of those that met its aim."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline import kernel
from pipeline.bank.jobs import job_of_kind, max_rows
from pipeline.bank.keys import identity_columns
from pipeline.bank.schema import SCHEMA, conformed
from pipeline.errors import RequestError
from pipeline.execution.jobs import Message, pack
from pipeline.generation.placing import must_need_its_board
from pipeline.generation.recipe import Recipe
from pipeline.grading.bands import BAND_FLOORS
from pipeline.sudoku.puzzles import Puzzles, Truths
from pipeline.sudoku.variant import Variant


def generate_request(recipe: Recipe, first: int, count: int) -> Message:
    return {"recipe": recipe.to_dict(), "first": first, "count": count}


@job_of_kind("generate")
def generate_job(variant: Variant, request: Message) -> Message:
    recipe, first, count = Recipe.from_dict(request["recipe"]), request["first"], request["count"]
    if not (0 < count <= max_rows(variant) and 0 <= first < 2**62):
        raise RequestError(f"A job makes 1 to {max_rows(variant)} attempts, numbered from 0.")
    key, aim = recipe.key(variant), recipe.aim(variant)
    attempts = kernel.generate(variant, recipe.ladder(variant), aim, int(key, 16), first, count)
    met = np.flatnonzero(attempts.met_aim)
    if must_need_its_board(variant):
        met = met[_need_their_board(attempts.puzzles.select(met), attempts.grades.rating[met])]
    puzzles = attempts.puzzles.select(met)
    columns = {
        **puzzles.columns(),
        **identity_columns(puzzles),
        **attempts.grades.select(met).columns(),
        "variant": pa.repeat(variant.name, len(met)),
        "solution": puzzles.text_column(attempts.solutions[met]),
        "symmetry": pa.repeat(recipe.symmetry, len(met)),
        "recipe": pa.repeat(key, len(met)),
        "attempt": pa.array(first + met, pa.int64()),
    }
    return {
        "rows": pack(conformed(pa.table(columns), SCHEMA)),
        "work": attempts.work.astype("<i8").tobytes(),
        "grids": int(attempts.solutions.any(axis=1).sum()),
        # A puzzle that misses its modern techniques is never rated on Explainer's ladder.
        "misses": [] if aim.course else _misses(attempts),
    }


def _need_their_board(puzzles: Puzzles, ratings: NDArray[np.float64]) -> Truths:
    """Which puzzles need their whole board.

    Above easy, no grid of a board may have just one solution when it is taken alone.
    """
    needed, above_easy = np.ones(len(puzzles), bool), ratings >= BAND_FLOORS["medium"]
    harder = puzzles.select(above_easy)
    for grid in range(len(puzzles.variant.board.grids)):
        needed[above_easy] &= kernel.search(harder.on_grid(grid)).counts > 1
    return needed


def _misses(attempts: kernel.Attempts) -> list[tuple[int, float, bool]]:
    """The clues, rating and exactness of the puzzles that were found instead, without repeats."""
    if not (missed := ~attempts.met_aim & (attempts.grades.tenths > 0)).any():
        return []
    clues, grades = attempts.puzzles.clue_counts()[missed], attempts.grades.select(missed)
    return sorted(
        {*zip(clues.tolist(), grades.rating.tolist(), grades.exact.tolist(), strict=True)}
    )
