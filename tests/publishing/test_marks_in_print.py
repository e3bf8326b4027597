"""From `generate` to the page, with the generator's own puzzles."""

import pytest

from pipeline.bank import open_bank
from pipeline.drawing.book.example import worked_example
from pipeline.drawing.solved import SolvedPuzzle
from support.printed import pages_of, words_on
from support.printed_marks import PrintedMarks, as_set
from support.puzzles import run


def generated(folder, variant, *options):
    run("generate", "--variant", variant, "--count", 1, "--seed", 1, "--out", folder, *options)
    bank = open_bank(folder)
    return SolvedPuzzle.from_row(bank.variant, bank.table().to_pylist()[0], "easy")


@pytest.mark.parametrize(
    "variant",
    [
        "6x6-kropki-xv",
        "5x5-futoshiki",
        "6x6-jigsaw-evenodd-renban",
        "antiknight-arrow-thermo",
        "6x6-littlekiller-sandwich",
        "6x6-palindrome-whispers",
    ],
)
def test_a_print_shows_the_puzzle_that_the_bank_holds(tmp_path, variant):
    puzzle = generated(tmp_path / "bank", variant, "--difficulty", "easy", "--pages", "none").puzzle
    run("print", tmp_path / "bank", "--out", tmp_path / "sheets.pdf")
    board = PrintedMarks(pages_of(tmp_path / "sheets.pdf")[0], puzzle.variant.board)
    assert (board.marks(), board.values()) == (as_set(puzzle.marks), puzzle.values)


def test_a_bank_of_a_rule_for_all_cells_states_it_on_its_pages_and_in_a_book(tmp_path):
    generated(tmp_path / "bank", "6x6-nonconsecutive", "--difficulty", "easy")
    (tmp_path / "book.toml").write_text('title = "T"\n[[sections]]\ntitle = "S"\nbanks = "bank"')
    run("print", tmp_path / "book.toml", "--out", tmp_path / "book.pdf")
    own = words_on(pages_of(tmp_path / "bank" / "pages" / "easy-001-puzzles.pdf")[0])
    how_to_play = words_on(pages_of(tmp_path / "book.pdf")[3])
    for words in (own, how_to_play):
        assert "Non-consecutive Sudoku" in words
        assert "never hold numbers that differ by 1" in words
    assert "An example" in how_to_play


@pytest.mark.parametrize("variant", ["miracle", "7x7-jigsaw-nonconsecutive"])
def test_an_example_that_cannot_exchange_symbols_is_another_sound_grid(tmp_path, variant):
    model = generated(tmp_path / "bank", variant, "--difficulty", "easy", "--pages", "none")
    example = worked_example(model, {model.solution})
    assert example.solution != model.solution
    assert not example.puzzle.with_clues(example.solution).clashes()
