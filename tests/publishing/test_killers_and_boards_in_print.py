import csv

import pytest
from PIL import Image

from support.printed import pages_of, words_on
from support.printed_boards import PrintedBoard, bank_of, made_up
from support.puzzles import run

PUZZLES = {name: made_up(name, seed=n) for n, name in enumerate(["9x9", "12x12-killer", "shogun"])}
BOOK = """
title = "A little of everything"
tint = true

[[sections]]
title = "Mixed"
banks = ["9x9", "12x12-killer", "shogun"]
"""


@pytest.fixture(autouse=True)
def desk(tmp_path):
    for name, puzzle in PUZZLES.items():
        bank_of(tmp_path / name, [puzzle])
    (tmp_path / "book.toml").write_text(BOOK)


def test_a_book_mixes_plain_puzzles_tinted_killers_and_boards(tmp_path):
    run("print", "book.toml", "--out", "book.pdf")
    pages = pages_of(tmp_path / "book.pdf")
    lines = list(csv.DictReader((tmp_path / "book.csv").read_text().splitlines()))
    before = pages[: int(lines[0]["page"]) - 1]
    assert sum("An example" in words_on(page) for page in before) == len(PUZZLES)
    for line, solved in zip(lines, PUZZLES.values(), strict=True):
        board = PrintedBoard(pages[int(line["page"]) - 1], solved.puzzle.variant.board)
        assert board.values() == solved.puzzle.values
        assert bool(board.page.rects) == bool(solved.puzzle.marks)


@pytest.mark.parametrize(("flags", "is_tinted"), [((), False), (("--tint",), True)])
def test_cages_are_tinted_on_request(tmp_path, flags, is_tinted):
    run("print", "12x12-killer", "--out", "killer.pdf", *flags)
    assert bool(pages_of(tmp_path / "killer.pdf")[0].rects) == is_tinted


def test_the_picture_of_a_wide_board_is_wide_enough_to_read():
    run("print", "shogun", "--out", "shogun.png", "--solutions-per-page", 0)
    assert Image.open("shogun.png").width == 45 * 48
