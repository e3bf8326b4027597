"""`pipeline import BANK…` joins banks, as several coordinators would make one."""

import json
from pathlib import Path

import pytest

from pipeline import generate, open_bank
from support import FIXTURES, pipeline
from support.places import OnDisk, part
from support.rows import plant

QUIZZES = FIXTURES / "forms/quizzes.csv"


def merge(*arguments, expect=0):
    return json.loads(pipeline("import", *arguments, "--json", expect=expect).stdout)


def without_repeats(rows, key="id"):
    first = {}
    return [row for row in rows if first.setdefault(row[key], row) is row]


def test_banks_join_in_order_without_repeats_and_can_be_made_again(anywhere):
    """Small grids repeat each other often, which leaves gaps all over the attempts."""
    a, b, joined = map(anywhere, ["a", "b", "joined"])
    options = {"symmetry": "rotate90", "difficulty": "easy"}
    generate("4x4", 200, seed=1, out=a.name, **options)
    generate("4x4", 200, seed=2, out=b.name, **options)
    rows = without_repeats(a.rows() + b.rows())
    summary = merge(a, b, "--out", joined)
    assert joined.rows() == rows
    assert summary["left_out"] == {"repeat": 400 - len(rows)}
    for file in joined.files("puzzles"):
        joined.remove(file)
    assert (joined.repair().regenerated, joined.rows()) == (len(rows), rows)
    assert merge(b, "--out", joined)["added"] == 0


@pytest.mark.slow
def test_bands_that_lost_rows_to_repeats_keep_their_order_through_a_repair_and_a_top_up():
    rows, joined = generate("9x9", 30, seed=1, out="a").to_pylist(), OnDisk("joined")
    early = [1, 4, 5, 12, 17]
    Path("mine.txt").write_text("\n".join(rows[place]["puzzle"] for place in early))
    merge("mine.txt", "--out", joined)
    merge("a", "--out", joined)
    merged = joined.rows()
    assert merged[5:] == [row for place, row in enumerate(rows) if place not in early]
    for lost in (part(1), "manifest.json", part(1)):
        joined.remove(lost)
        assert (joined.repair().lost, joined.rows()) == ([], merged)
    topped_up = generate("9x9", 30, seed=1, out=joined.name).to_pylist()
    assert len(topped_up) == len(without_repeats(topped_up, "fingerprint")) == 35
    assert joined.faults() == []


def test_released_banks_and_files_join_new_ones():
    rows = generate("9x9", 3, seed=7, out="new").to_pylist()
    released, joined = FIXTURES / "banks/format-1/generated", OnDisk("joined")
    assert merge("new", released, QUIZZES, "--out", joined)["added"] == 3 + 8 + 3
    merged = joined.rows()
    assert merged[:11] == rows + open_bank(released).table().to_pylist()
    assert joined.manifest["seed"] == 7
    joined.remove(part(0))
    assert (joined.repair().regenerated, joined.rows()) == (3, merged)
    joined.remove(part(2))
    [loss] = joined.repair().lost
    assert "The 2 rows of puzzles/part-00002.parquet were made by engine 1" in loss


def test_a_row_that_does_not_prove_is_left_out_and_named(on_either):
    generate("9x9", 6, seed=1, out="a")
    plant(Path("a"), 2, puzzle="." * 81)
    summary = merge("a", "--out", "joined", *on_either, expect=1)
    [omission] = summary["omissions"]
    assert (summary["added"], omission["source"]) == (5, "a/puzzles/part-00000.parquet:3")


@pytest.mark.parametrize(
    ("other", "words"), [("format-1/jigsaw", "holds 6x6-jigsaw puzzles"), ("", "is not a bank")]
)
def test_what_cannot_be_merged_is_refused_before_any_work(other, words):
    banks = FIXTURES / "banks/format-1/generated", FIXTURES / "banks" / other
    assert words in pipeline("import", *banks, "--out", "joined", expect=2).stderr
    assert not Path("joined").exists()
