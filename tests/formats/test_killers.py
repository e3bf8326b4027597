"""Cages in each form that has them. None is ever left out without a word."""

import json

import pytest

from pipeline import Grid
from pipeline.text.fields import csv_line
from support.examples import CAGES, JSUDOKU, KILLER, SOLO_KILLER, SOLO_NINE, cage, record
from support.puzzles import NINE, records

EMPTY = "." * 16


def table(marks, header="puzzle,marks"):
    return f"{header}\n{csv_line([EMPTY, marks])}\n"


def ipuz(cages, **changes):
    listed = [
        {"cells": [[c % 4 + 1, c // 4 + 1] for c in each["cells"]], "value": each["value"]}
        for each in cages
    ]
    listed[-1] |= changes
    return json.dumps(
        {"kind": ["http://ipuz.org/sudoku#1"], "puzzle": [[0] * 4] * 4, "cages": listed}
    )


FORMS = {
    "json lines": lambda cages: json.dumps({"puzzle": EMPTY, "marks": cages}) + "\n",
    "json": lambda cages: json.dumps([{"marks": cages, "grid": [[0] * 4] * 4}], indent=1),
    "json with text": lambda cages: json.dumps({"puzzle": EMPTY, "marks": json.dumps(cages)}),
    "csv": lambda cages: table(json.dumps(cages)),
    "csv from Python": lambda cages: table(repr(cages)),
    "ipuz": ipuz,
}


def solved(text, *options, expect=0):
    return records("solve", "-", *options, input=text, expect=expect)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
class TestEachForm:
    def test_cages_make_a_killer(self, form):
        (found,) = solved(form(CAGES))
        assert (found["variant"], found["marks"]) == ("4x4-killer", CAGES)
        assert Grid(found["solution"], marks=CAGES).is_solved()

    def test_cages_may_overlap_lack_a_sum_or_leave_cells_free(self, form):
        cages = [*CAGES[:-1], cage(None, 0, 15), cage(10, 0, 1, 2, 3)]
        assert solved(form(cages))[0]["marks"] == cages

    @pytest.mark.parametrize(
        ("faulty", "cause"),
        [
            (cage(8, 14, 15), "8 cage at r4c3, has an impossible sum"),
            (cage(-4, 14, 15), "-4 cage at r4c3, has an impossible sum"),
            (cage(4, 15, 16), "runs off the board"),
            (cage(4, -1, 0), "runs off the board"),
            (cage(4, 15, 15), "has a cell twice"),
        ],
    )
    def test_a_faulty_cage_is_invalid_and_named(self, form, faulty, cause):
        (found,) = solved(form([*CAGES[:-1], faulty]), expect=1)
        assert (found["status"], cause in found["error"]) == ("invalid", True)
        assert "Mark 7" in found["error"] or "Cage 7" in found["error"]

    def test_rules_without_cages_are_refused(self, form, read):
        assert "add killer to its name" in read(form(CAGES), "4x4")[0]


def test_a_solo_id_has_its_cages_and_givens():
    plain, given = solved(f"{SOLO_KILLER}\n{SOLO_KILLER.replace(':p', ':b3m')}\n")
    assert plain["marks"] == given["marks"] == CAGES
    assert (plain["puzzle"], given["puzzle"]) == (EMPTY, "..3" + "." * 13)


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        (JSUDOKU, "9x9-killer"),
        (f"Assassin 1: {JSUDOKU[:-1]} (hard)", "9x9-killer"),
        (f"id,puzzle\n1,{JSUDOKU}", "9x9-killer"),
        (JSUDOKU.replace("::", ":d:"), "9x9-diagonal-killer"),
    ],
)
def test_a_jsudoku_string_has_its_cages(text, variant):
    (found,) = solved(text, expect=1)
    assert found["variant"] == variant
    assert found["marks"] == [cage(45, *range(start, start + 9)) for start in range(0, 81, 9)]


def test_a_long_json_document_keeps_every_puzzle_s_cages_whole(entries):
    killer = Grid(SOLO_NINE)
    found = entries(json.dumps([json.loads(record(killer))] * 400, indent=0))
    assert [len(entry.puzzle.marks) for entry in found] == [len(killer.marks)] * 400


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record(KILLER, variant="4x4"), "add killer to its name"),
        (record(KILLER, marks=None), "without the cages of 4x4-killer"),
        (record(KILLER, marks=[{"type": "cage", "cells": [0], "n": 1}]), "'n' and no `value`"),
        (record(KILLER, marks=[{"type": "knot", "cells": [0]}]), "no mark of the type 'knot'"),
        (json.dumps({"puzzle": EMPTY, "cages": [[3, 0, 1]]}), "is not of the form"),
        (table(json.dumps(CAGES)[:-9]), "not one whole JSON list"),
        (f"puzzle,marks\n{EMPTY},{json.dumps(CAGES)}", "not one whole JSON list"),
        (
            table('[{"type": "odd", "cells": [0]}]', header="puzzle,shapes"),
            "a column headed `marks`",
        ),
        (csv_line([NINE, json.dumps(CAGES)]), "a column headed `marks`"),
        (ipuz(CAGES, operator="*"), "Cage 7 has the operator '*'"),
    ],
    ids=lambda value: value[-24:],
)
def test_cages_that_cannot_be_used_are_never_passed_over(text, cause, read):
    (error,) = read(text)
    assert cause in error


@pytest.mark.parametrize("marks", [None, [], 5, "good", [[1, 2], [3]], {"r1c1": [1, 2]}])
def test_other_things_called_marks_leave_a_puzzle_plain(marks):
    (found,) = solved(json.dumps({"puzzle": NINE, "marks": marks}))
    assert (found["variant"], "marks" in found) == ("9x9", False)


def test_a_clue_that_breaks_a_cage_names_it():
    (found,) = solved(record(KILLER, puzzle="4" + "." * 15), expect=1)
    assert (found["status"], "the 3 cage at r1c1" in found["error"]) == ("invalid", True)


def test_another_reading_keeps_the_cages():
    cages = [cage(1, 0), cage(2, 1), cage(3, 2), cage(3, 4)]
    (found,) = solved(json.dumps({"puzzle": EMPTY, "marks": cages}), expect=1)
    assert "--variant 4x4-diagonal-killer" in found["note"]
