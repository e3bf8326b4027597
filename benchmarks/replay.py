"""`pipeline` with jobs that replay ready results, so that a run is as fast as its coordinator.

A lot's rows are real ones under new fingerprints. Its first puzzle is overwritten with where they
came from, which lets the verify job give the matching answer.
"""

import json

import numpy as np
import pyarrow as pa

import pipeline.bank.verify_job  # noqa: F401 (its job is replaced)
from pipeline.bank.faults import digest_of
from pipeline.bank.jobs import max_rows
from pipeline.cli import main
from pipeline.execution.jobs import JOBS, pack, unpack
from pipeline.generation.job import generate_job, generate_request
from pipeline.generation.recipe import Recipe
from pipeline.sudoku.catalog import variant_named

VARIANT = variant_named("16x16")
BANDS = ("easy", "medium", "hard")


def ready_rows(band: str) -> pa.Table:
    """Enough rows that no Parquet page holds one twice, which would flatter the compression."""
    recipe, step = Recipe(1, band), max_rows(VARIANT)
    lots = (generate_job(VARIANT, generate_request(recipe, n * step, step)) for n in range(3))
    return pa.concat_tables(unpack(lot["rows"]) for lot in lots)


def lot_of(table: pa.Table, band: str, first: int, count: int) -> pa.Table:
    start = first % (len(table) - max_rows(VARIANT))
    digits = np.random.default_rng([BANDS.index(band), first]).bytes(8 * count).hex().encode()
    offsets = np.arange(count + 1, dtype=np.int32) * 16
    fingerprints = pa.StringArray.from_buffers(count, pa.py_buffer(offsets), pa.py_buffer(digits))
    return replaced(table[start : start + count], "fingerprint", fingerprints)


def replaced(table: pa.Table, name: str, column: pa.Array) -> pa.Table:
    return table.set_column(table.column_names.index(name), name, column)


def replay_generate(request):
    band, first, count = lot = request["recipe"]["band"], request["first"], request["count"]
    rows = replaced(lot_of(READY[band], *lot), "attempt", pa.array(first + np.arange(count)))
    puzzles = pa.chunked_array([[json.dumps(lot)], *rows["puzzle"][1:].chunks], pa.string())
    rows = replaced(rows, "puzzle", puzzles).combine_chunks()
    return {
        "rows": pack(rows),
        "work": bytes(8 * count),
        "grids": count,
        "misses": [],
        "seconds": 0,
    }


def replay_verify(request):
    lot = json.loads(unpack(request["rows"])["puzzle"][0].as_py())
    return {"digest": digest_of(lot_of(READY[lot[0]], *lot)), "proved": lot[2]}


if __name__ == "__main__":
    READY = {band: ready_rows(band) for band in BANDS}
    JOBS.update(generate=replay_generate, verify=replay_verify)
    main()
