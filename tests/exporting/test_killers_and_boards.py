"""Killers and boards go into a bank, and come out in every format that can carry them."""

import json
from pathlib import Path

import pytest

import pipeline
from pipeline import Grid
from support import peer
from support.examples import CAGES, KILLER, SOLO_KILLER, SOLO_NINE, board, cage, record
from support.puzzles import NINE, records, run
from support.sets import FORMATS

SOLO_JIGSAW = (
    "6jxk:zj,aababab_cabbbddd_cabb,___a____b__b_aa_abaa___a___ba_a_______aaa,"
    "6_6_10_3a13c9b9c8a10a7_5b4b10a11_11b4b"
)
OURS = {"jsonl", "csv"}
ONE_GRID = OURS | {"ipuz", "solo", "fpuzzles", "sudokupad"}


def imported(*grids, expect=0):
    text = "".join(map(record, grids))
    return records("import", "-", "--out", "bank", "--workers", 1, input=text, expect=expect)[0]


def with_a_clue(killer):
    solution = pipeline.solve(killer).solution.text
    return Grid(solution[0] + killer.text[1:], marks=killer.marks)


def killer_board():
    puzzle = board("twodoku")
    solution = pipeline.solve(puzzle).solution.values
    return Grid(puzzle.text, marks=[cage(solution[223] + solution[224], 223, 224)])


CARRIED_BY = {
    "a killer": (lambda: Grid(SOLO_NINE), ONE_GRID | {"jsudoku"}),
    "a killer with a given": (lambda: with_a_clue(Grid(SOLO_NINE)), ONE_GRID),
    "a jigsaw killer": (lambda: Grid(SOLO_JIGSAW), ONE_GRID),
    "a samurai": (lambda: board("samurai"), OURS | {"lines"}),
    "a flower": (lambda: board("diagonal-flower"), OURS | {"lines"}),
    "a butterfly": (lambda: board("butterfly"), OURS | {"lines"}),
    "a killer board": (killer_board, OURS),
}


@pytest.mark.parametrize("kind", CARRIED_BY)
def test_it_reads_back_the_same_or_is_refused(kind):
    make, formats = CARRIED_BY[kind]
    imported(grid := make())
    run("verify", "bank", "--workers", 1)
    for name in FORMATS:
        if name == "sudokupad" and grid.variant.board.has_several_grids:
            assert "/scl" in run("export", "bank", "--format", name).stdout
            continue
        if name not in formats:
            refusal = run("export", "bank", "--format", name, "--out", name, expect=2).stderr
            assert ("cannot carry" in refusal, "jsonl" in refusal) == (True, True)
            continue
        for symbols in ("standard", *["hex", "letters"] * (name in (*OURS, "lines", "ipuz"))):
            run("export", "bank", "--format", name, "--out", name, "--symbols", symbols)
            assert list(pipeline.read(name)) == [grid]
    assert {path.name for path in Path().iterdir()} == {"bank", *formats}


@pytest.mark.parametrize("kind", [kind for kind in CARRIED_BY if "solo" in CARRIED_BY[kind][1]])
def test_solo_takes_our_killers_and_solves_them(kind):
    imported(CARRIED_BY[kind][0]())
    ids = run("export", "bank", "--format", "solo").stdout
    done = peer("sgt-solo", "--print", "1x1", "--with-solutions", input=ids)
    assert (done.returncode, done.stderr, done.stdout.count("%%Page:")) == (0, "", 2)


@pytest.mark.parametrize(
    ("cages", "cause"),
    [
        ([*CAGES, cage(10, 0, 1, 2, 3)], "cages that overlap, as at r1c1"),
        ([*CAGES[:-1], cage(None, 14, 15)], "no sum, such as the cage at r4c3"),
        (CAGES[:-1], "a cell with no cage, as at r4c3"),
        ([*CAGES[:-1], cage(1, 14), cage(3, 15)], "a cage of one cell, as at r4c3"),
        ([*CAGES[:5], cage(7, 10, 15), cage(3, 11, 14)], "in pieces"),
    ],
)
def test_unusual_cages_are_kept_by_ipuz_and_refused_by_solo(cages, cause):
    unusual = Grid("." * 16, marks=cages)
    assert imported(KILLER, unusual)["added"] == 2
    assert cause in run("export", "bank", "--format", "solo", "--out", "ids", expect=2).stderr
    assert not Path("ids").exists()
    assert list(pipeline.read(run("export", "bank", "--format", "ipuz").stdout)) == [
        KILLER,
        unusual,
    ]


def test_killers_differ_by_their_cages_and_not_by_the_order_of_those():
    others = Grid("." * 16, marks=CAGES[:-1]), Grid("." * 16, marks=CAGES[::-1]), Grid(NINE)
    summary = imported(Grid(SOLO_KILLER), *others, expect=1)
    assert (summary["added"], summary["left_out"]) == (2, {"repeat": 1, "variant": 1})


def test_a_variant_without_marks_is_exported_without_them():
    imported(Grid(NINE))
    assert "marks" not in json.loads(run("export", "bank", "--format", "jsonl").stdout)
    assert "marks" not in run("export", "bank", "--format", "csv").stdout
