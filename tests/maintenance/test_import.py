import json
from pathlib import Path

import pytest

from pipeline.library.generating import generate
from support import pipeline
from support.puzzles import EXAMPLES
from support.rows import rows_of

BANK = Path("bank")


def transposed(puzzle):
    return "".join(puzzle[column::9] for column in range(9))


def test_only_sound_new_puzzles_go_in_and_the_rest_are_explained(on_either):
    good = EXAMPLES["solvable"]["puzzle"]
    others = ["one-clue", "dead-end", "clashing-clues", "finished", "small"]
    lines = [good, transposed(good), *(EXAMPLES[name]["puzzle"] for name in others), good[1:]]
    Path("mine.txt").write_text("\n".join(lines))
    done = pipeline("import", "mine.txt", "--out", BANK, "--json", *on_either, expect=1)
    summary = json.loads(done.stdout)
    assert {o["source"]: o["reason"] for o in summary["omissions"]} == {
        "mine.txt:2": "repeat",
        "mine.txt:3": "multiple",
        "mine.txt:4": "none",
        "mine.txt:5": "invalid",
        "mine.txt:6": "finished",
        "mine.txt:7": "variant",
        "mine.txt:8": "invalid",
    }
    assert "r1c1" in done.stdout
    assert (summary["read"], summary["added"]) == (8, 1)
    [row] = rows_of(BANK)
    assert (row["solution"], row["source"]) == (EXAMPLES["solvable"]["solution"], "mine.txt:1")
    assert row["symmetry"] is row["recipe"] is row["attempt"] is None
    pipeline("verify", BANK)


@pytest.mark.parametrize("variant", ["16x16", "6x6-diagonal", "8x8-jigsaw", "25x25"])
@pytest.mark.slow
def test_an_export_comes_back_with_the_same_ids_and_grades(variant):
    made = generate(variant, 6, seed=1, out="made").to_pylist()
    Path("lines.txt").write_text(
        "".join(f"{row['puzzle']} {row['regions'] or ''}\n" for row in made)
    )
    pipeline("import", "lines.txt", "--variant", variant, "--out", BANK, "--pages", "all")
    unknown = dict.fromkeys(["symmetry", "recipe", "attempt", "source"])
    assert [row | unknown for row in rows_of(BANK)] == [row | unknown for row in made]
    assert (BANK / "pages/easy-001-puzzles.pdf").exists()


def test_imports_take_the_bank_s_rules_and_block_later_repeats():
    made = generate("6x6-diagonal", 3, difficulty="easy", seed=1).to_pylist()
    generate("6x6-diagonal", 1, difficulty="easy", seed=1, out=BANK)
    done = pipeline(
        "import", "-", "--out", BANK, input=f"{made[0]['puzzle']}\n{made[1]['puzzle']}\n"
    )
    assert "2 read, 1 added" in done.stdout
    generate("6x6-diagonal", 2, difficulty="easy", out=BANK)
    assert [row["id"] for row in rows_of(BANK)] == [row["id"] for row in made]


def test_a_file_without_puzzles_makes_no_bank():
    Path("notes.txt").write_text("Nothing to see.\n")
    assert "notes.txt" in pipeline("import", "notes.txt", "--out", BANK, expect=2).stderr
    assert not BANK.exists()
