"""The verify job: what can be proved of each puzzle from its text alone.

It is not told the solution, the id or the grade. The caller compares those with what comes back.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.grading.ladders import rate
from pipeline.jobs.describe import identity_columns
from pipeline.jobs.faults import digest_of
from pipeline.jobs.messages import Message, max_rows, pack, requested_rows
from pipeline.solvers.settling import settle
from pipeline.sudoku.puzzle import PUZZLE_COLUMNS
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.symmetry import SYMMETRIES
from pipeline.sudoku.variant import Variant

_STATUSES = ("unique", "multiple", "none", "invalid", "undecided")
_UNIQUE, _MULTIPLE, _NONE, _INVALID, _UNDECIDED = range(len(_STATUSES))


def graded_job_rows(variant: Variant) -> int:
    """Rating the hardest puzzles takes long, so a job that rates is a small one."""
    return max_rows(variant) // 16


def verify_request(rows: pa.Table, graded: bool = False, brief: bool = False) -> Message:
    """If `brief`, and all the puzzles are sound, the answer is a `digest` in place of `rows`."""
    puzzles = pack(rows.select([*PUZZLE_COLUMNS, "symmetry"]))
    return {"rows": puzzles, "graded": graded, "brief": brief}


def verify_job(variant: Variant, request: Message) -> Message:
    """A row for each puzzle, with its `status`; the other columns are null unless it is unique."""
    rows = requested_rows(request, max_rows(variant))
    puzzles = Puzzles.from_table(variant, rows)
    status = np.full(len(rows), _INVALID)

    readable = np.flatnonzero(puzzles.are_readable())
    found = settle(puzzles.select(readable))
    cases = [found.counts > 1, ~found.decided, found.counts == 1]
    status[readable] = np.select(cases, [_MULTIPLE, _UNDECIDED, _UNIQUE], _NONE)

    unique = status == _UNIQUE
    puzzles, solutions = puzzles.select(unique), found.first[unique[readable]]
    if not puzzles.are_solved_by(solutions).all():
        raise ArithmeticError("the search returned a grid that is not a solution")
    columns = {
        **identity_columns(puzzles),
        **(rate(puzzles).columns() if request["graded"] else {}),
        "solution": puzzles.text_column(solutions),
        "symmetric": _are_symmetric(puzzles, rows["symmetry"].filter(unique)),
    }
    proofs = pa.table(columns)
    if request["brief"] and unique.all() and pc.all(proofs["symmetric"]).as_py():
        return {"digest": digest_of(proofs), "proved": len(puzzles)}
    proofs = proofs.take(pa.array(np.cumsum(unique) - 1, mask=~unique))
    proofs = proofs.append_column("status", pa.array(_STATUSES).take(status))
    return {"rows": pack(proofs), "proved": len(puzzles)}


def _are_symmetric(puzzles: Puzzles, claims: pa.ChunkedArray) -> pa.Array:
    claims = claims.fill_null("none")
    symmetric = np.zeros(len(puzzles), bool)
    for symmetry in set(claims.unique().to_pylist()) & set(SYMMETRIES):
        chosen = pc.equal(claims, symmetry).to_numpy()
        symmetric[chosen] = puzzles.select(chosen).have_symmetry(symmetry)
    return pa.array(symmetric)
