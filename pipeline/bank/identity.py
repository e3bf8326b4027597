"""The columns that follow from a puzzle's text."""

import pyarrow as pa

from pipeline.kernel import fingerprints
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.puzzles import Puzzles


def identity_columns(puzzles: Puzzles) -> dict[str, pa.Array]:
    return {
        "id": pa.array(puzzle_ids(puzzles), pa.string()),
        "fingerprint": pa.array(fingerprints(puzzles), pa.string()),
        "clues": pa.array(puzzles.clue_counts().astype("int16")),
    }
