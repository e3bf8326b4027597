"""Columns and rules in words, for a reader who has a data set and nothing else."""

from collections.abc import Iterator

import pyarrow as pa

from pipeline.sudoku.marks.ban import Ban
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.phrases import filled
from pipeline.sudoku.rules import blanks_for
from pipeline.sudoku.sentences import Medium, rule_sentences
from pipeline.sudoku.symbols import NUMBERS
from pipeline.sudoku.variant import Variant
from pipeline.text.series import series

_MEANINGS = {
    "id": "A hash of rules, clues and marks",
    "variant": "The name of its [rules](#rules)",
    "puzzle": "The clues, row by row, with `.` for a blank and `#` where there is no cell",
    "solution": "Its one solution, written the same way",
    "regions": "A jigsaw's region for each cell",
    "clues": "How many symbols are given",
    "symmetry": "Of the clues' places",
    "difficulty": "The band of its rating, unless a lower bound leaves that open",
    "rating": "Of the hardest step that it needs, on Sudoku Explainer's scale",
    "rating_exact": "False where the rating is a lower bound",
    "hardest": "That step's technique",
    "techniques": "How many steps of each technique the solve takes",
    "effort": "How long the moves take to find; comparable within one variant",
    "fingerprint": "A hash that is equal for isomorphs",
    "recipe": "With `attempt`, what regenerates it from its bank's manifest",
    "attempt": "See `recipe`",
    "source": "An imported puzzle's file and line",
    "marks": "Its cages, dots, lines and the like. Cells count from 0, row by row, with any gaps",
    "symbols": "The symbols in which grids and steps are written, lowest first",
    "isomorph_of": "The `id` of the puzzle that it was shuffled from; empty for that puzzle itself",
    "steps": "A solve that a person can follow. It stops short where the rating is a lower bound",
    "rules": "A custom variant's definition",
}


def meaning_of(column: pa.Field) -> str:
    """The description of a column: the one in its metadata, or else the standard one."""
    own: bytes | None = (column.metadata or {}).get(b"meaning")
    return own.decode() if own else _MEANINGS[column.name]


def rules_in_words(variant: Variant) -> Iterator[str]:
    """The variant's rules as blocks of Markdown: a heading, and then a list."""
    yield f"### `{variant.name}`"
    yield "\n".join(f"- {rule}." for rule in (*_units(variant), *_further_rules(variant)))


def _units(variant: Variant) -> Iterator[str]:
    board, size = variant.board, variant.size
    if board.has_several_grids:
        corners = series(board.cell_name(grid[0]) for grid in board.grids)
        yield (
            f"The board has {board.height} rows and {board.width} columns, with {size}x{size} "
            f"grids that start at {corners}"
        )
    boxes = variant.units_of_kind("box")
    kinds = ["row", "column"]
    if boxes:
        kinds.append("box")
    if variant.jigsaw:
        kinds.append("region")
    yield (
        f"In a grid, each {series(kinds)} holds each of the values 1 to {size} once. "
        f"Their standard symbols are `{variant.symbols}`"
    )
    if boxes:
        (top, left), (bottom, right) = map(board.place, (boxes[0].cells[0], boxes[0].cells[-1]))
        yield f"A box has {bottom - top + 1} rows and {right - left + 1} columns"
    for unit in variant.units:
        if unit.kind not in ("row", "column", "box"):
            yield f"These cells hold each once too: {series(map(board.cell_name, unit.cells))}"


def _further_rules(variant: Variant) -> Iterator[str]:
    blanks = blanks_for(NUMBERS.for_size(variant.size))
    for subject, sentences in rule_sentences(variant, Medium.DATA_SET).items():
        rule = filled(" ".join(sentences), blanks)
        if isinstance(subject, Ban):
            yield rule.removesuffix(".")
        elif subject.order == Order.FIXED:
            order = "whose cells run from the bulb, the circle or the smaller one"
            yield f"{rule} Marks: `{subject.type}`, {order}"
        else:
            yield f"{rule} Marks: `{subject.type}`"
    for mark in variant.marks:
        value = "" if mark.value is None else f" of {mark.value}"
        cells = ", ".join(map(variant.cell_name, mark.cells))
        yield f"Every puzzle has the {mark.noun}{value} on {cells}"
