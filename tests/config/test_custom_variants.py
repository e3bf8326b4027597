import shutil
import tomllib

import pytest

from pipeline.bank import open_bank
from pipeline.config.drawings import read_pattern
from pipeline.config.variants import load_variant
from pipeline.errors import RequestError
from pipeline.library.generating import generate
from pipeline.library.solvers import SatSolver
from pipeline.sudoku.board import Board, values_of
from support import ROOT, pipeline
from support.examples import board, board_rows
from support.puzzles import records

SHIPPED = [p for p in sorted(ROOT.glob("configs/variants/*.toml")) if not load_variant(p).words]


def defined(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    return tmp_path / "mine.toml"


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_variant_s_puzzles_obey_the_drawing_and_pass_a_sat_check(path):
    definition = tomllib.loads(path.read_text())
    drawing = (definition.get("regions") or definition["extra"][0]["cells"]).split()
    rows = generate(path, 9, seed=1).to_pylist()
    assert {row["difficulty"] for row in rows} == {"easy", "medium", "hard"}
    for row in rows:
        assert row["variant"] == f"custom-{path.stem}"
        for label in set(drawing) - {"."}:
            held = [x for x, mark in zip(row["solution"], drawing, strict=True) if mark == label]
            assert sorted(held) == list("123456789")
        tally = SatSolver().search(load_variant(path), values_of(row["puzzle"]), 2)
        assert (tally.found, tally.decided) == (1, True)
        assert tuple(tally.witnesses[0]) == values_of(row["solution"])


def test_the_bank_carries_the_definition(tmp_path):
    path = shutil.copy(SHIPPED[0], tmp_path / "gone.toml")
    pipeline("generate", "--variant", path, "--count", 3, cwd=tmp_path)
    path.unlink()
    pipeline("verify", tmp_path / "banks/custom-gone")
    assert open_bank(tmp_path / "banks/custom-gone").variant.same_rules(load_variant(SHIPPED[0]))


def test_a_changed_definition_does_not_top_up_the_old_bank(tmp_path):
    generate(defined(tmp_path, "size = 6"), 1, out=tmp_path / "bank")
    with pytest.raises(RequestError, match="with other rules"):
        generate(defined(tmp_path, "size = 6\ndiagonals = true"), 1, out=tmp_path / "bank")


@pytest.mark.slow
def test_a_small_custom_grid_gets_the_bands_that_it_reaches(tmp_path):
    assert set(generate(defined(tmp_path, "size = 4"), 4)["difficulty"].to_pylist()) == {"easy"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('regions = "AABB\\nAABB\\nCCDD\\nCCD"', "Row 4 of the region map has 3 cells"),
        ('regions = "AABB\\nAABB\\nCCDD\\nCCD."', "r4c4 is in no region"),
        ('regions = "AABB\\nAAAB\\nCCDD\\nCCDD"', r"marked A .* has 5 cells \(r1c1"),
        ('regions = "AABB\\nACBB\\nCCDD\\nCADD"', "r4c2 is cut off from the rest of region A"),
        (
            '[[extra]]\nname = "top"\ncells = "XXXX\\n....\\n....\\n...."',
            "top has the same cells as row 1",
        ),
        ('[[extra]]\ncell = "X"', r"no key `extra\[1\].cell`. Did you mean cells\?"),
        ("grids = [[0, 0], [4, 4]]", "each grid must share cells"),
        ("grids = [[1, 1], [2, 2]]", "must start in row 0"),
        ("grids = [[0, 0], [0, 0]]", "two grids lie in the same place"),
        ("grids = [[0, 0], [2, 1000000000]]", "64 columns"),
        ("grids = [[0, 0], [2]]", "the row and the column of each"),
        ("grids = []", "the row and the column of each"),
        ('grids = [[0, 0], [2, 2]]\nregions = "AABB\\nAABB\\nCCDD\\nCCDD"', "jigsaw is one grid"),
        ('boxes = "3x1"', 'use "2x2" or "none"'),
        ('[[extra]]\ncells = "XXX.\\n...X\\n....\\n...."', "No grid satisfies custom-mine"),
    ],
)
def test_a_faulty_definition_names_the_cell_or_unit(tmp_path, text, words):
    with pytest.raises(RequestError, match=words):
        generate(defined(tmp_path, f"size = 4\n{text}"))


@pytest.mark.parametrize(
    "text",
    [
        "#..#\n....\n.##.\n#...",
        "\nX . . X\r\n. . . .\r\n. X X .\r\nX . . .\r\n\r\n",
        "1;;;1\n;;;\n;1;1;\n1;;;\n",
        "sep=;\nMy shape;;;\n;;;\n1;;;1\n;;;\n;1;1;\n1;;;\n",
        "A kite\n```\n#..#\n....\n.##.\n#...\n```\n",
        "x\t\t\tx\n\t\t\t\n\tx\tx\t\nx\t\t\t\n",
        "+--+--+\n|#.|.#|\n|..|..|\n+--+--+\n|.#|#.|\n|#.|..|\n+--+--+\n",
    ],
)
def test_a_pattern_reads_the_same_however_it_was_drawn(tmp_path, text):
    (tmp_path / "shape.txt").write_bytes(text.encode())
    assert read_pattern(tmp_path / "shape.txt", Board(4)) == (0, 3, 9, 10, 12)


class TestABoardOfOnesOwn:
    def test_the_grids_of_a_samurai_make_a_samurai(self, tmp_path):
        grids = "grids = [[6, 6], [0, 0], [0, 12], [12, 0], [12, 12]]"
        mine = load_variant(defined(tmp_path, f"size = 9\ndiagonals = true\n{grids}"))
        assert mine.same_rules(load_variant("diagonal-samurai"))
        assert type(mine).from_definition(mine.definition()) == mine

    @pytest.mark.parametrize(
        ("size", "grids"),
        [(6, "[[0, 0], [4, 3]]"), (4, "[[0, 2], [2, 0], [2, 2]]"), (4, "[[0, 0], [0, 2]]")],
    )
    def test_its_puzzles_are_read_on_a_line_and_in_rows(self, tmp_path, size, grids):
        path = defined(tmp_path, f"size = {size}\ngrids = {grids}")
        puzzle = board(path)
        rows = "\n".join(map(" ".join, board_rows(puzzle, " ")))
        found = records("solve", "-", "--variant", path, input=f"{puzzle.text}\n\n{rows}\n")
        assert [each["puzzle"] for each in found] == [puzzle.text] * 2

    @pytest.mark.parametrize("gap", ["", "  ", "..", "##"])
    def test_a_pattern_may_show_its_gaps_or_leave_them_out(self, tmp_path, gap):
        rows = [f"#...{gap}", f"....{gap}", "..#...", "...#..", f"{gap}....", f"{gap}...#"]
        (tmp_path / "shape.txt").write_text("\n".join(["A backslash", *rows]))
        assert read_pattern(tmp_path / "shape.txt", Board(4, ((0, 0), (2, 2)))) == (0, 14, 21, 35)

    def test_a_pattern_cannot_mark_a_gap(self, tmp_path):
        (tmp_path / "shape.txt").write_text(".....X\n" * 6)
        with pytest.raises(RequestError, match="r1c6, where the board has a gap"):
            read_pattern(tmp_path / "shape.txt", Board(4, ((0, 0), (2, 2))))
