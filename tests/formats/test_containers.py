"""Workbooks, Parquet, NumPy arrays and compressed files."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import random
import tarfile
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pipeline
from pipeline.errors import RequestError
from pipeline.formats.containers import unpacking
from support.examples import CAGES, board
from support.puzzles import (
    FINISHED,
    FOUR,
    JIGSAW,
    MEDIUM,
    NINE,
    REGIONS,
    SIX,
    SIXTEEN,
    clues_of,
    records,
    run,
)
from support.saves import array, database, npy, npz, ods, parquet, xlsx, zipped
from support.ways import lists

BOTH = [NINE, MEDIUM]
LINES = f"{NINE}\n{MEDIUM}\n".encode()
SQUARES = array(*BOTH).reshape(2, 9, 9)
SOLVED = [pipeline.solve(puzzle).solution.text for puzzle in BOTH]


def tar(members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


HOLDING_BOTH = {
    "gz": gzip.compress(LINES),
    "gz in two pieces": gzip.compress(LINES[:82]) + gzip.compress(LINES[82:]),
    "gz of utf-16": gzip.compress(LINES.decode().encode("utf-16")),
    "bz2": bz2.compress(LINES),
    "xz": lzma.compress(LINES),
    "zip": zipped(
        {"a/": "", "a/1.sdm": NINE, "__MACOSX/a/._1": "\0", "README": "Hello", "2": MEDIUM}
    ),
    "tar.gz": tar({"./a.txt": NINE.encode(), "b.npy": npy(array(MEDIUM))}),
    "a workbook in a zip": zipped({"a.xlsx": xlsx(A=[[NINE], [MEDIUM]])}),
    **{
        f"{book.__name__} with {name}": book(**sheets)
        for book in (xlsx, ods)
        for name, sheets in {
            "a table": {
                "A": [["Week 1"], [], ["id", "Puzzle", "x"], [1, NINE, 2.5], [2, MEDIUM, 1]]
            },
            "a sheet each": {"A": lists(NINE, None), "Notes": [["Have fun"]], "B": lists(MEDIUM)},
            "margins": {
                "A": [[], *([None, None, *row] for g in BOTH for row in [*lists(g, None), []])]
            },
            "a column for each cell": {"A": array(*BOTH).tolist()},
        }.items()
    },
    "parquet": parquet(solution=SOLVED, puzzle=BOTH, clues=[30, 23]),
    "parquet of lists": parquet(x=SQUARES.tolist(), y=array(*SOLVED).reshape(2, 9, 9).tolist()),
    "parquet with a column for each cell": parquet(
        **{f"c{n}": c for n, c in enumerate(array(*BOTH).T)}
    ),
    "parquet in gz": gzip.compress(parquet(quizzes=BOTH)),
    "npy of rows": npy(array(*BOTH, dtype=">i8")),
    "npy of squares": npy(SQUARES),
    "npy with a channel": npy(SQUARES[..., None].astype(np.float32)),
    "npy with nan": npy(np.where(SQUARES, SQUARES, np.nan)),
    "npy with -1": npy(np.where(SQUARES, SQUARES.astype(int), -1)),
    "npy in fortran's order": npy(np.asfortranarray(SQUARES)),
    "npy of strings": npy(np.array(BOTH)),
    "npy of characters": npy(np.array([list(grid) for grid in BOTH], "S1")),
    "npy of pairs": npy(np.stack([array(*SOLVED), array(*BOTH)], 1).reshape(2, 2, 9, 9)),
    "npz": npz(solutions=array(*SOLVED), puzzles=array(*BOTH), rating=np.array([1.2, 2.0])),
    "npz without names": npz(arr_0=array(*SOLVED), arr_1=SQUARES),
    "npz of splits": npz(x_train=array(NINE), x_test=SQUARES[1]),
}


@pytest.mark.parametrize("content", HOLDING_BOTH.values(), ids=HOLDING_BOTH)
class TestEachContainer:
    def test_reads_from_a_file_whatever_its_name(self, content, saved):
        assert [grid.text for grid in pipeline.read(saved(content, "puzzles.txt"))] == BOTH

    def test_reads_from_standard_input(self, content):
        assert [each["puzzle"] for each in records("check", "-", input=content)] == BOTH

    def test_gives_clear_errors_when_it_is_damaged(self, content, entries):
        chance, refusals = random.Random(1), 0
        for _ in range(12):
            at = chance.randrange(8, len(content))
            rest = chance.choice([b"", chance.randbytes(4) + content[at + 4 :]])
            try:
                refusals += any(entry.error for entry in entries(content[:at] + rest))
            except RequestError:
                refusals += 1
        assert refusals


def test_an_answer_names_its_member_sheet_and_row(saved):
    content = zipped({"in/b.xlsx": xlsx(One=[[NINE]], Two=[[], [MEDIUM]]), "c.png": b"\x89PNG"})
    found = records("check", saved(content, "a.zip"), expect=1)
    assert [each["source"].rpartition("a.zip")[2] for each in found] == [
        *("/in/b.xlsx[One]:1", "/in/b.xlsx[Two]:2", "/c.png:1")
    ]
    assert "a picture" in found[2]["error"]


def test_a_bank_can_be_filled_from_a_container_and_its_parts_read_back(saved, tmp_path):
    run("import", saved(HOLDING_BOTH["npz"]), "--out", tmp_path / "bank")
    (part,) = (tmp_path / "bank" / "puzzles").iterdir()
    assert [(each["puzzle"], "note" in each) for each in records("check", part)] == [
        (puzzle, False) for puzzle in BOTH
    ]


class TestAWorkbook:
    @pytest.mark.parametrize("book", [xlsx, ods])
    @pytest.mark.parametrize("grid", ["." * 9 + NINE[9:], NINE[:72] + "." * 9, SIXTEEN, FOUR])
    def test_keeps_a_grid_s_empty_edges(self, book, grid, read):
        assert read(book(A=lists(grid, None))) == [grid]

    def test_does_not_take_its_margin_for_a_row(self, read):
        rows = [[None, *row] for row in lists(NINE, None)[:8]]
        assert "make no grid" in read(xlsx(A=[[], *rows]))[0]

    def test_names_the_cell_of_an_error_value(self, read):
        rows = lists(NINE, None)
        rows[0][1] = "#DIV/0!"
        assert "r1c2 holds '#DIV/0!'" in read(xlsx(A=rows))[0]

    def test_reports_a_puzzle_that_it_turned_into_a_number(self, read):
        assert "spreadsheet turned" in read(xlsx(A=[["puzzle"], [float(FINISHED)]]))[0]


class TestATable:
    def test_in_parquet_has_variants_regions_and_marks(self, entries):
        found = entries(
            parquet(
                variant=["9x9-jigsaw", "4x4-killer", "6x6-diagonal", "9x9"],
                puzzle=[JIGSAW, "." * 16, SIX, None],
                regions=[REGIONS, None, None, None],
                marks=[None, CAGES, None, None],
                solution=[None, None, None, FINISHED],
            )
        )
        jigsaw, killer, diagonal = (entry.puzzle for entry in found[:3])
        assert (jigsaw.regions, len(killer.marks)) == (REGIONS, len(CAGES))
        assert (diagonal.variant.name, found[3].line) == ("6x6-diagonal", 4)
        assert "puzzle column is empty" in found[3].error

    def test_in_parquet_may_define_a_custom_variant(self, entries):
        rules = replace(pipeline.load_variant("6x6-diagonal"), name="custom-cross")
        table = pa.table({"variant": [rules.name], "puzzle": [SIX]})
        table = table.replace_schema_metadata({"variants": json.dumps([rules.definition()])})
        pq.write_table(table, file := io.BytesIO())
        assert entries(file.getvalue())[0].puzzle.variant == rules

    def test_in_npz_has_variants_and_regions(self, entries):
        names, regions = np.array(["9x9-jigsaw", "9x9-diagonal"]), array(REGIONS, "." * 81)
        found = entries(npz(puzzles=array(JIGSAW, NINE), regions=regions, variant=names))
        assert [(e.puzzle.variant.name, e.puzzle.regions) for e in found] == [
            *(("9x9-jigsaw", REGIONS), ("9x9-diagonal", None))
        ]

    @pytest.mark.parametrize("count", [16, 81, 100])
    def test_in_npz_may_have_as_many_rows_as_a_grid_has_cells(self, count, read):
        others = {"variant": np.array(["9x9"] * count), "score": np.ones(count, int)}
        assert read(npz(puzzles=array(*[NINE] * count), **others)) == [NINE] * count

    def test_in_npz_may_state_its_rules_once(self, entries):
        found = entries(
            npz(puzzles=array(JIGSAW)[[0, 0, 0]], regions=array(REGIONS)[0], diagonal=True)
        )
        assert [(e.puzzle.variant.name, e.puzzle.regions) for e in found] == [
            ("9x9-jigsaw-diagonal", REGIONS)
        ] * 3

    @pytest.mark.parametrize("count", [1, 4, 9, 16, 81])
    @pytest.mark.parametrize("grid", [FOUR, NINE, SIXTEEN, board("samurai").text], ids=len)
    def test_of_any_length_and_size_reads_as_rows_and_as_squares(self, grid, count, entries):
        rows, side = array(*[grid] * count), round(len(grid) ** 0.5)
        for values in (rows, rows.reshape(count, side, side)):
            assert list(map(clues_of, entries(npy(values)))) == [grid] * count


class _Trap:
    def __reduce__(self):
        return pytest.fail, ("The pickle was loaded.",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(np.array([_Trap()], object)), "Python objects"),
        (npz(puzzles=np.array([_Trap()], object)), "Python objects"),
        (pickle.dumps(_Trap()), "a pickle"),
        (npy(np.zeros((5, 81, 9))), "shape (5, 81, 9)"),
        (npy(SQUARES)[:-9], "cut short"),
        (gzip.compress(LINES)[:-9], "cut short"),
        (zipped({"word/document.xml": ""}), "formatted document"),
        (parquet(price=[1, 2, 3]), "which is a Parquet file"),
        (b"SQLite format 3\0", "SQLite database"),
        (database(f"CREATE VIEW puzzles AS SELECT '{NINE}' AS puzzle"), "No puzzle was found"),
        (
            database("CREATE TABLE puzzles (id)").replace(b"TABLE", b"\xffABLE"),
            "but cannot be read",
        ),
        (
            gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(LINES))))),
            "4 deep",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_gets_one_message(content, cause, saved):
    done = run("check", saved(content), expect=2)
    assert (done.stdout, cause in done.stderr) == ("", True)


class TestTheLimitOnUnpackedSize:
    @pytest.fixture(autouse=True)
    def _small(self, monkeypatch):
        monkeypatch.setattr(unpacking, "MAX_HELD_BYTES", 1 << 20)

    @pytest.mark.parametrize(
        "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a": data})]
    )
    def test_refuses_a_file_before_any_of_it_is_answered(self, pack, saved):
        content = pack(LINES + b"\n" * (2 << 20))
        for done in (
            run("check", saved(content), expect=2),
            run("check", "-", input=content, expect=2),
        ):
            assert (done.stdout, "unpacks to more than the limit" in done.stderr) == ("", True)

    def test_judges_a_long_stream_by_its_start(self, saved, monkeypatch):
        monkeypatch.setattr(unpacking, "MAX_RATIO", 2)
        content = (
            gzip.compress(LINES + b"# %b\n" % (b"1" * 50_000) * 20)
            + gzip.compress(b"# %b\n" % random.Random(1).randbytes(30_000).hex().encode()) * 30
        )
        done = run("check", saved(content), expect=2)
        assert (done.stdout, "unpacks to more than the limit" in done.stderr) == ("", True)

    def test_lets_a_large_file_of_puzzles_pass(self, entries):
        chance = random.Random(1)
        text = "".join(f"{NINE} {chance.random()}\n" for _ in range(11_000))
        assert len(text) > 1 << 20
        assert len(entries(gzip.compress(text.encode(), 1))) == 11_000
