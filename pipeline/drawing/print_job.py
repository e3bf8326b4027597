"""The print job: one volume of puzzles and its volume of solutions."""

import threading

import pyarrow as pa

from pipeline.bank.jobs import job_of_kind
from pipeline.drawing.solved import PRINTED_COLUMNS
from pipeline.execution.jobs import Message, pack, requested_rows
from pipeline.sudoku.variant import Variant

# Drawing holds the GIL except to compress a page, so threads would only trade it to and fro.
_ONE_AT_A_TIME = threading.Lock()


def print_request(band: str, first_number: int, rows: pa.Table, paper: str) -> Message:
    printed = pack(rows.select(PRINTED_COLUMNS))
    return {"band": band, "first_number": first_number, "rows": printed, "paper": paper}


@job_of_kind("print")
def print_job(variant: Variant, request: Message) -> Message:
    # Fonts are slow to load, and many runs print nothing.
    from pipeline.drawing.volume import draw_volume, puzzles_per_volume

    rows = requested_rows(request, puzzles_per_volume(variant))
    band, first_number = str(request["band"])[:20], int(request["first_number"])
    with _ONE_AT_A_TIME:
        puzzles, solutions = draw_volume(variant, band, first_number, rows, request["paper"])
    return {"puzzles": puzzles, "solutions": solutions}
