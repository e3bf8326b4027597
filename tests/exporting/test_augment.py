"""`export --augment`: isomorphs that the variant's rules allow."""

import os
import runpy
from collections import Counter
from itertools import permutations
from math import factorial
from pathlib import Path

import pytest

import pipeline
from pipeline.sudoku.boards import BOARDS
from pipeline.sudoku.catalog import variant_names
from pipeline.sudoku.marks import checked_marks
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.rules import RULES
from pipeline.sudoku.shuffles import CellMoves
from support import SHARED, sweep
from support.puzzles import run
from support.sets import VARIANT_FILES, exported_rows, rows_of

QUICK = [
    *("9x9", "6x6", "9x9-diagonal", "9x9-windoku", "6x6-jigsaw", "twodoku", "6x6-killer"),
    *("6x6-antiknight", "6x6-kropki", "6x6-thermo", "6x6-sandwich", "6x6-littlekiller"),
    *("6x6-evenodd", "6x6-palindrome", VARIANT_FILES["asterisk"], VARIANT_FILES["diamond"]),
]
BUILT_IN = [
    *RULES,
    *BOARDS,
    *("4x4", "6x6-2x3", "16x16", "25x25", "7x7-latin", "7x7-latin-diagonal", "8x8-composite"),
    *("jigsaw-diagonal", "jigsaw-killer", "windoku-diagonal", "diagonal-samurai"),
    *("windoku-samurai", "twodoku-killer", "twodoku-sandwich", "twodoku-littlekiller"),
    *("5x5-latin-greater", "antiking-evenodd", "diagonal-evenodd"),
]


def assert_lawful(bank, count):
    """`import` proves each from its text alone, and works out its id, fingerprint and grade."""
    rows, variant = exported_rows(bank, "--augment", count), pipeline.open_bank(bank).variant
    run("export", bank, "--augment", count, "--out", "all.jsonl")
    run("import", "all.jsonl", "--out", "proved", "--distinct", "exact", "--workers", 1)
    proved = rows_of("proved")
    assert len(rows) > len(rows_of(bank))
    for name in proved[0].keys() - {"symmetry", "recipe", "attempt", "source"}:
        assert [row.get(name) for row in rows] == [row[name] for row in proved], name
    for row in rows:
        grid = pipeline.Grid(row["puzzle"], variant, regions=row["regions"], marks=row.get("marks"))
        if not row["isomorph_of"]:
            parent, parent_grid = row, grid
            continue
        assert (row["isomorph_of"], row["recipe"]) == (parent["id"], None)
        assert (row["fingerprint"], grid.is_isomorph(parent_grid)) == (parent["fingerprint"], True)
        checked_marks(row.get("marks") or (), variant.board)
        for label in set(row["regions"] or ""):
            cells = tuple(cell for cell, its in enumerate(row["regions"]) if its == label)
            assert variant.board.piece_of(cells) == set(cells)
    puzzles = Puzzles.from_table(variant, pipeline.open_bank("proved").table())
    assert all(puzzles.have_symmetry(row["symmetry"])[n] for n, row in enumerate(rows))


@pytest.mark.parametrize("variant", sweep(QUICK, QUICK[::4]), ids=os.path.basename)
def test_each_isomorph_is_a_sound_puzzle_with_an_id_and_a_grade_of_its_own(variant, bank_with):
    assert_lawful(bank_with(variant, 2), 3)


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*BUILT_IN, *VARIANT_FILES.values()], ids=os.path.basename)
def test_so_it_is_under_every_rule_and_on_every_board(variant, bank_with):
    assert_lawful(bank_with(variant, 1), 7)


@pytest.mark.corpus
@pytest.mark.parametrize("variant", sorted({*QUICK[:-2], *BUILT_IN}))
def test_the_referee_agrees(variant, bank_with):
    referee = runpy.run_path(SHARED / "tools/referee.py")
    for row in exported_rows(bank_with(variant, 1), "--augment", 4)[1:]:
        book = referee["Rulebook"](row["variant"], row["regions"])
        rules = referee["Rules"](book.units, book.machines(row.get("marks") or []))
        assert referee["rule_fault"](row, book) is None
        assert referee["proof_fault"](row, rules, False) is None
        assert referee["band_fault"](row, book) is None
        assert not row["regions"] or all(referee["is_connected"](b, book.n) for b in book.boxes)


@pytest.mark.parametrize(
    ("variant", "count"),
    [
        ("4x4", 2 * 2**6),
        ("6x6", 6 * 2**3 * 2 * 6**2),
        ("9x9", 2 * 6**8),
        ("16x16", 2 * 24**10),
        ("7x7-latin", 2 * factorial(7) ** 2),
        ("9x9-diagonal", 96),
        ("9x9-antiknight", 8),
        (VARIANT_FILES["disjoint-groups"], 2 * 6**4),
        (VARIANT_FILES["diamond"], 4),  # A mirror would turn the thermometers round.
    ],
)
def test_every_way_to_move_the_cells_is_found(variant, count):
    moves = CellMoves(pipeline.load_variant(variant), is_rigid=False)
    assert moves.count == count
    some = range(min(count, 500))
    assert len({moves[number].tobytes() for number in some}) == len(some)


@pytest.mark.slow
def test_the_moves_of_variants_of_every_size_keep_their_units():
    for variant in map(pipeline.load_variant, (*variant_names()[::5], "diagonal-sumo")):
        moves, units = CellMoves(variant, is_rigid=False), {u.cells for u in variant.units}
        move = moves[moves.count - 1]
        assert {tuple(sorted(move[list(cells)])) for cells in units} == units, variant


def test_symbols_are_exchanged_unless_a_rule_reads_their_values(bank_with):
    def tallies(variant):
        rows = exported_rows(bank_with(variant, 2), "--count", 1, "--augment", 3)
        return {"".join(sorted(row["puzzle"])) for row in rows}

    assert [len(tallies(variant)) for variant in ("6x6-evenodd", "6x6-thermo")] == [1, 1]
    assert min(len(tallies(variant)) for variant in ("6x6-palindrome", "6x6-antiknight")) > 1


def test_a_puzzle_with_too_few_gets_all_that_it_has_and_a_warning(bank_with):
    done = run("export", bank_with("6x6-killer", 2), "--augment", 10, "--out", "a.jsonl")
    assert len(Path("a.jsonl").read_text().splitlines()) == 2 * 4  # Its boxes are not square.
    assert "2 6x6-killer puzzles got fewer isomorphs than --augment 10 asks for, 3" in done.stderr


def test_a_puzzle_that_some_shuffles_leave_alone_has_no_isomorph_twice(saved):
    run("import", saved(".23434122143432."), "--out", "bank", "--workers", 1)
    lines = run("export", "bank", "--augment", 5000).stdout.split()
    assert len(lines) == len(set(lines))
    moves = CellMoves(pipeline.load_variant("4x4"), is_rigid=False)
    assert len(lines) < moves.count * 24
    assert set(lines) == {
        "".join(lines[0][cell] for cell in moves[number]).translate(
            str.maketrans("1234", "".join(names))
        )
        for number in range(moves.count)
        for names in permutations("1234")
    }


def test_a_seed_gives_a_puzzle_the_same_isomorphs_whatever_else_is_exported(bank_with):
    bank = bank_with("9x9", 30, "easy,medium,hard")
    whole, other = (exported_rows(bank, "--augment", 4, "--seed", seed) for seed in (1, 2))
    some = exported_rows(bank, "--augment", 2, "--seed", 1, "--difficulty", "hard")
    assert (len(whole), len(some), all(row in whole for row in some)) == (150, 30, True)
    assert Counter(row["isomorph_of"] for row in whole if row in other) == {None: 30}
