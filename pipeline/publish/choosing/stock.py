"""Reading the rows of a bank that have not been printed."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank import Bank
from pipeline.bank.keys import default_distinct
from pipeline.bank.stats import UNGRADED
from pipeline.errors import RequestError
from pipeline.grading.bands import BANDS
from pipeline.pages.solved import PRINTED_COLUMNS, SolvedPuzzle
from pipeline.publish.listing import Printed
from pipeline.sudoku.puzzles import Puzzles, Truths
from pipeline.sudoku.variant import Variant

EVERY_BAND = (*BANDS, UNGRADED)
_COLUMNS = [*PRINTED_COLUMNS, "fingerprint", "recipe"]
_COLUMNS += ["difficulty", "rating", "rating_exact", "effort"]


class Choice(NamedTuple):
    bank: Bank
    row: dict[str, Any]
    """With its `place` in the bank."""

    @property
    def variant(self) -> Variant:
        return self.bank.variant

    @property
    def band(self) -> str:
        return self.row["difficulty"] or UNGRADED

    @property
    def solved(self) -> SolvedPuzzle:
        return SolvedPuzzle.from_row(self.variant, self.row, self.band)


def unprinted(bank: Bank, wanted: pc.Expression, printed: Printed) -> Iterator[pa.Table]:
    """The rows that are wanted, in order, a few thousand at a time."""
    id = pc.field("id")
    for length in {len(prefix) for prefix in printed.ids}:
        prefixes = [prefix for prefix in printed.ids if len(prefix) == length]
        wanted &= ~pc.utf8_slice_codeunits(id, 0, length).isin(prefixes)
    if printed.fingerprints and default_distinct(bank.variant) == "isomorph":
        wanted &= ~pc.field("fingerprint").isin(list(printed.fingerprints))
    start = 0
    for batch in bank.batches(_COLUMNS):
        places = pa.array(np.arange(start, start := start + len(batch)))
        yield pa.Table.from_batches([batch]).append_column("place", places).filter(wanted)


def earliest(batches: Iterable[pa.Table], bank: Bank, count: int) -> list[Choice]:
    choices: list[Choice] = []
    for rows in batches:
        choices += checked(bank, rows.slice(0, count - len(choices)))
        if len(choices) == count:
            break
    return choices


def checked(bank: Bank, rows: pa.Table) -> list[Choice]:
    puzzles = Puzzles.from_table(bank.variant, rows)
    is_whole = are_whole(puzzles, rows["solution"].to_pylist())
    for column, sound in (("puzzle", puzzles.are_readable()), ("solution", is_whole)):
        if not sound.all():
            raise RequestError(
                f"The {column} of {rows['id'][int(sound.argmin())]} in {bank.path} is damaged. "
                "`pipeline verify` names every such row."
            )
    return [Choice(bank, row) for row in rows.to_pylist()]


def are_whole(puzzles: Puzzles, solutions: list[str]) -> Truths:
    grids = puzzles.with_clues(solutions)
    are_full: Truths = grids.clue_counts() == puzzles.variant.cell_count
    return grids.are_readable() & are_full


def remember(printed: Printed, choices: list[Choice]) -> list[Choice]:
    printed.ids.update(choice.row["id"] for choice in choices)
    printed.fingerprints.update(filter(None, (choice.row["fingerprint"] for choice in choices)))
    return choices


def in_turn(queues: Iterable[list[Choice]]) -> list[Choice]:
    return [choice for turn in zip_longest(*queues) for choice in turn if choice]
