"""The verify job: what can be proved of each puzzle from its text alone.

It is not told the solution or the id, and a stored rating only chooses among true grades. The
caller compares its rows with what comes back.
"""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pipeline import kernel
from pipeline.bank.faults import digest_of
from pipeline.bank.identity import identity_columns
from pipeline.bank.jobs import job_of_kind, max_rows
from pipeline.execution.jobs import Message, pack, requested_rows
from pipeline.grading.ladders import NESTED_FROM, can_nest, ladder_of, rate
from pipeline.grading.techniques import EXPLAINER
from pipeline.solving.counting import count_solutions
from pipeline.sudoku.puzzle import PUZZLE_COLUMNS
from pipeline.sudoku.puzzles import Puzzles, Truths
from pipeline.sudoku.symmetry import SYMMETRIES
from pipeline.sudoku.variant import Variant

_STATUSES = ("unique", "multiple", "none", "invalid", "undecided")
_UNIQUE, _MULTIPLE, _NONE, _INVALID, _UNDECIDED = range(len(_STATUSES))
_CLAIMS = ("rating", "rating_exact")
_NESTED_JOB_ROWS = 8  # Each may take seconds.


def graded_job_rows(variant: Variant, nested: bool = False) -> int:
    """Rating the hardest puzzles takes long, so a job that rates is a small one."""
    return _NESTED_JOB_ROWS if nested and can_nest(variant) else max_rows(variant) // 16


def verify_request(
    rows: pa.Table, graded: bool = False, brief: bool = False, nested: bool = False
) -> Message:
    """If `brief`, and all the puzzles are sound, the answer is a `digest` in place of `rows`."""
    puzzles = pack(rows.select([*PUZZLE_COLUMNS, "symmetry"]))
    return {"rows": puzzles, "graded": graded, "brief": brief, "nested": nested}


def regrade_request(rows: pa.Table, engine: int) -> Message:
    """For rows that this engine or a later one has graded, with nested chains or without."""
    puzzles = pack(rows.select([*PUZZLE_COLUMNS, "symmetry", *_CLAIMS]))
    return {"rows": puzzles, "graded": True, "brief": False, "nested": False, "graded_by": engine}


def may_be_nested(rows: pa.Table) -> NDArray[np.bool_]:
    """Which stored ratings may take nested chains to give again."""
    return np.asarray(rows["rating"]) >= NESTED_FROM


@job_of_kind("verify")
def verify_job(variant: Variant, request: Message) -> Message:
    """A row for each puzzle, with its `status`; the other columns are null unless it is unique."""
    rows = requested_rows(request, max_rows(variant))
    puzzles = Puzzles.from_table(variant, rows)
    status = np.full(len(rows), _INVALID)

    readable = np.flatnonzero(puzzles.are_readable())
    found = count_solutions(puzzles.select(readable))
    if_decided = np.where(found.decided, np.where(found.counts, _UNIQUE, _NONE), _UNDECIDED)
    status[readable] = np.where(found.counts > 1, _MULTIPLE, if_decided)

    unique = status == _UNIQUE
    puzzles, solutions = puzzles.select(unique), found.first[unique[readable]]
    if not puzzles.are_solved_by(solutions).all():
        raise ArithmeticError("the search returned a grid that is not a solution")
    if "graded_by" in request:
        grades = _grades_as_stored(puzzles, rows.filter(unique), request["graded_by"])
    else:
        grades = rate(puzzles, nested=request["nested"]).columns() if request["graded"] else {}
    symmetric = _are_symmetric(puzzles, np.array(rows["symmetry"].to_pylist(), object)[unique])
    columns = {
        **identity_columns(puzzles),
        **grades,
        "solution": puzzles.text_column(solutions),
        "symmetric": pa.array(symmetric),
    }
    proofs = pa.table(columns)
    if request["brief"] and unique.all() and symmetric.all():
        return {"digest": digest_of(proofs), "proved": len(puzzles)}
    proofs = proofs.take(pa.array(np.cumsum(unique) - 1, mask=~unique))
    proofs = proofs.append_column("status", pa.array(_STATUSES).take(status))
    return {"rows": pack(proofs), "proved": len(puzzles)}


def _grades_as_stored(puzzles: Puzzles, rows: pa.Table, engine: int) -> dict[str, pa.Array]:
    """Each from the cheapest ladder that gives its stored rating; failing that, a true grade.

    The ladders part only at dynamic chains plus, so most puzzles are rated once.
    """
    rating, exact = (np.asarray(rows[name]) for name in _CLAIMS)

    def are_as_stored(grades: kernel.Grades, places: NDArray[np.intp]) -> NDArray[np.bool_]:
        return np.asarray((grades.rating == rating[places]) & (grades.exact == exact[places]))

    chosen = np.arange(len(puzzles))
    usual = rate(puzzles)
    tables = [pa.table(usual.columns())]
    doubted = ~are_as_stored(usual, chosen) & (usual.rating >= EXPLAINER[-1].lowest)

    def choose(grades: kernel.Grades, places: NDArray[np.intp]) -> None:
        chosen[places] = sum(map(len, tables)) + np.arange(len(places))
        tables.append(pa.table(grades.columns()))
        doubted[places] = False

    if engine != kernel.ENGINE_VERSION and len(places := np.flatnonzero(doubted)):
        older = kernel.rate(puzzles.select(places), ladder_of(puzzles.variant, engine=engine))
        alike = are_as_stored(older, places)
        choose(older.select(alike), places[alike])
    if len(places := np.flatnonzero(doubted & ~usual.exact & may_be_nested(rows))):
        choose(rate(puzzles.select(places), nested=True), places)
    table = pa.concat_tables(tables).take(chosen)
    return dict(zip(table.column_names, table.columns, strict=True))


def _are_symmetric(puzzles: Puzzles, claims: NDArray[np.object_]) -> Truths:
    """A row that claims none has none to lack."""
    symmetric: Truths = claims == None  # noqa: E711
    for symmetry in set(claims).intersection(SYMMETRIES):
        chosen = claims == symmetry
        symmetric[chosen] = puzzles.select(chosen).have_symmetry(symmetry)
    return symmetric
