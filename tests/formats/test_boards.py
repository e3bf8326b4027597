"""Boards of several grids, on one line and typed as rows."""

import json
import re

import pytest

from pipeline import solve
from pipeline.sudoku.boards import BOARDS
from support.examples import board, board_rows
from support.puzzles import NINE, records, rows_of
from support.ways import joined


def typed(grid, gap, between="", blank="."):
    return joined(board_rows(grid, gap, blank), between)


def trimmed(text):
    return "".join(line.rstrip(" #") + "\n" for line in text.splitlines())


def in_bands(grid):
    rows = [
        "  ".join(" ".join(row[n : n + 3]) for n in range(0, len(row), 3))
        for row in board_rows(grid, " ")
    ]
    return "".join(row + "\n" * (1 + (n % 3 == 2)) for n, row in enumerate(rows))


WAYS = {
    "one line": lambda g: g.text + "\n",
    "one line with zeros": lambda g: g.text.replace(".", "0") + "\n",
    "one line with dots in the gaps": lambda g: g.text.replace("#", ".") + "\n",
    "one line between an id and a remark": lambda g: f"12 {g.text} # easy\n",
    "one line of spaced cells": lambda g: " ".join(g.text) + "\n",
    "a table": lambda g: f"puzzle,id\n{g.text},1\n",
    "a table with rows in a field": lambda g: f'id,puzzle\n1,"{typed(g, "#").strip()}"\n',
    "a record": lambda g: json.dumps({"puzzle": g.text}) + "\n",
    "json rows": lambda g: json.dumps(typed(g, "#").split()) + "\n",
    "json lists": lambda g: json.dumps(g.rows()) + "\n",
    "rows": lambda g: typed(g, "#"),
    "rows under titles": lambda g: "# Monday\nSudoku, hard\n7\n" + typed(g, "#"),
    "rows without their last gaps": lambda g: trimmed(typed(g, "#")),
    "spaced rows": lambda g: typed(g, "#", " "),
    "rows with spaces in the gaps": lambda g: trimmed(typed(g, " ")),
    "spaced rows with spaces in the gaps": lambda g: typed(g, " ", " ", "0"),
    "rows with dashes for blanks": lambda g: typed(g, " ", " ", "-"),
    "rows of their cells alone": lambda g: typed(g, ""),
    "rows with dots in the gaps": lambda g: typed(g, "."),
    "boxes set apart": in_bands,
    "boxes with rules": lambda g: f"{g}\n",
    "a spreadsheet": lambda g: typed(g, "", ",", ""),
    "a spreadsheet with a last comma": lambda g: joined(board_rows(g, "", ""), ",", after=","),
    "a spreadsheet from pandas": lambda g: re.sub(r"\d", r"\g<0>.0", typed(g, "", ";", "NaN")),
    "a spreadsheet under a title": lambda g: f"Monday,,,\n{',' * 44}\n" + typed(g, "", ",", ""),
    "a spreadsheet with gaps marked": lambda g: typed(g, "#", "\t", ""),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("is_named", [True, False], ids=["named", "recognised"])
@pytest.mark.slow
def test_every_board_reads_however_it_is_written(way, is_named, entries):
    for name in BOARDS:
        grid = board(name)
        found = entries(WAYS[way](grid), name if is_named else None)
        assert [e.error or (e.puzzle.variant.name, e.puzzle.clues) for e in found] == [
            (f"9x9-{name}", grid.text)
        ]


@pytest.mark.parametrize("gap", ["#", " ", ""])
def test_boards_and_grids_can_share_a_file(gap, read):
    nine, boards = joined(rows_of(NINE)), [board(name) for name in ("twodoku", "sumo", "gattai8")]
    text = "".join(f"{nine}\n{typed(each, gap) * 2}\n" for each in boards)
    assert read(text) == [clues for each in boards for clues in (NINE, each.text, each.text)]


def test_a_board_that_is_struck_out_is_a_comment(read):
    assert read(f"# {board('flower').text}\n{'#' * 200}\n#{NINE}\n#{NINE[1:]}\n{NINE}#1\n") == [
        NINE
    ]


def test_a_line_of_cells_alone_needs_the_board_s_name(read):
    samurai = board("samurai").text
    assert "--variant samurai" in read(samurai.replace("#", ""))[0]
    assert read(samurai.replace("#", ""), "samurai") == [samurai]


def test_the_rules_that_would_give_one_solution_are_suggested():
    full = solve(board("diagonal-twodoku")).solution.text
    # Without the diagonals, two symbols can change places where no clue is either.
    sparse = full[:15] + full[15:].translate(str.maketrans("12", ".."))
    assert "--variant 9x9-diagonal-twodoku" in records("solve", sparse, expect=1)[0]["note"]


class TestADamagedBoard:
    @pytest.mark.parametrize("gap", ["#", " "])
    def test_a_short_row_is_named_and_the_next_board_is_read(self, gap, read):
        grid = board("samurai")
        rows = board_rows(grid, gap)
        rows[9].pop(7)
        error, after = read(f"{joined(rows)}\n{typed(grid, gap)}")
        assert error.startswith("10: Row 10 of the samurai takes 9 cells, and this one has 8.")
        assert after == grid.text

    @pytest.mark.parametrize("name", ["samurai", "twodoku", "sohei"])
    @pytest.mark.parametrize("is_named", [True, False])
    def test_with_a_row_missing_it_is_never_read_as_something_else(self, name, is_named, entries):
        rows = board_rows(board(name), " ")
        for lost in range(len(rows)):
            found = entries(joined(rows[:lost] + rows[lost + 1 :]), name if is_named else None)
            assert {entry.puzzle for entry in found} == {None}

    def test_a_mirror_image_is_not_taken_for_the_board(self, read):
        rows = [row[::-1] for row in board_rows(board("twodoku"), " ")]
        assert "do not start where they do" in read(joined(rows))[0]

    @pytest.mark.parametrize(
        ("place", "label", "cause"),
        [
            (9, "5", "r1c10 holds '5', where the board has a gap"),
            (21, "#", "r2c1 holds '#', where the board has a cell"),
            (34, "?!", "442 cells, and 9x9-samurai takes 369, or 441 with its gaps"),
            (34, "Z", "r2c14 holds 'Z'"),
            (34, "#" * 30, "No built-in board"),
        ],
    )
    def test_a_slip_on_one_line_is_named(self, place, label, cause, read):
        text = board("samurai").text
        assert cause in read(text[:place] + label + text[place + 1 :])[0]

    @pytest.mark.parametrize("variant", ["9x9", "21x21", "sohei"])
    def test_it_is_not_read_as_another_variant(self, variant, entries):
        assert [entry.puzzle for entry in entries(typed(board("samurai"), " "), variant)] == [None]
