"""One rule for every --out: running again works, and nothing else is destroyed."""

import gzip
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pikepdf
import pytest

from support.published import command, files_in, ids_of, names_in, write_book
from support.puzzles import NINE, SIX, run
from support.rows import patched_command

COMMANDS = {
    "print": "print b --count 2 --out x.pdf",
    "pictures": "print b --count 2 --pixels 100 --out x.png",
    "grids": "print b --count 1 --width 50 --out x.pdf",
    "book": "print book.toml --out x.pdf",
    "cover": "cover book.toml --out x.pdf",
    "calendar": "calendar calendar.toml --from 2027-01-04 --days 1 --out x",
    "export": "export b --out x.csv",
    "pack": "export b --out x.sqlite",
    "sets": "export b --split 50,50 --format parquet --out x",
    "ipuz": "export b --split 50,50 --format ipuz --gzip --out x",
    "steps": f"hint {SIX} --out x.pdf",
    "svg steps": f"hint {SIX} --out x.svg",
    "png steps": f"hint {SIX} --out x.png",
    "init": "init plan --out x.toml",
}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("out") / "b"
    run("generate", "--variant", "6x6", "--count", 24, "--seed", 1, "--out", folder)
    return folder


@pytest.fixture(autouse=True)
def desk(bank):
    shutil.copytree(bank, "b")
    write_book(("All", {"banks": "b", "count": 2}))
    Path("calendar.toml").write_text('banks = "b"')


def outputs():
    return {path: data for path, data in files_in().items() if path.parts[0].startswith("x")}


def own_pdf(name):
    with pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.save(name)


def is_refused(words, cause):
    before = files_in()
    refusal = command(words, expect=2)
    return cause in refusal and files_in() == before


@pytest.mark.parametrize("words", COMMANDS.values(), ids=COMMANDS)
def test_running_again_works_and_gives_the_same_files(words):
    run(*words.split())
    before = outputs()
    run(*words.split())
    assert outputs() == before != {}


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("book", "--paper a4"),
        ("cover", "--title Days"),
        ("export", "--count 1"),
        ("pack", "--count 1"),
        ("calendar", "--width 90"),
        ("steps", "--grey"),
    ],
)
def test_a_replaced_file_keeps_its_mode(words, change):
    run(*COMMANDS[words].split())
    before = {path: data for path, data in outputs().items() if not path.name.startswith(".")}
    for path in before:
        path.chmod(0o600)
    run(*COMMANDS[words].split(), *change.split())
    assert any(path.read_bytes() != data for path, data in before.items())
    assert {path.stat().st_mode & 0o777 for path in before} == {0o600}


class TestWithoutForceNoCommandReplaces:
    @pytest.mark.parametrize("command_name", ["print", "cover"])
    def test_its_own_input(self, command_name):
        command(f"{command_name} book.toml --out own.pdf")
        write_book(("All", {"banks": "b", "count": 2}), top='[[back]]\nfile = "own.pdf"')
        assert is_refused(f"{command_name} book.toml --out own.pdf", "which this command reads")

    @pytest.mark.parametrize("record", ["book.csv", "daily/calendar.csv", "daily/calendar.json"])
    def test_another_command_s_record(self, record):
        command("print book.toml --out book.pdf")
        command("calendar calendar.toml --days 1 --out daily")
        assert is_refused(f"export b --out {record}", "the record of a")

    @pytest.mark.parametrize(
        "words", ["print b", "print b --width 50 --count 1", "cover book.toml", f"hint {SIX}"]
    )
    def test_a_pdf_that_it_did_not_write(self, words):
        own_pdf("mine.pdf")
        command("calendar calendar.toml --from 2027-01-04 --days 1 --out daily")
        command("print book.toml --out book.pdf")
        command("cover book.toml --out cover.pdf")
        others = ["mine.pdf", "daily/2027-01-04.pdf"]
        others += ["book.pdf"] if words != "print b" else []
        others += ["cover.pdf"] if "cover" not in words else []
        for name in others:
            assert is_refused(f"{words} --out {name}", "did not write"), name
        run(*words.split(), "--out", "mine.pdf", "--force")
        assert b"pikepdf" not in Path("mine.pdf").read_bytes()

    @pytest.mark.parametrize(
        ("words", "name"), [("book", "x.pdf"), ("calendar", "x/2027-01-04.pdf")]
    )
    def test_its_own_pdf_once_the_user_has_changed_it(self, words, name):
        command(COMMANDS[words])
        with pikepdf.open(name, allow_overwriting_input=True) as pdf:
            pdf.save(name)
        assert is_refused(COMMANDS[words], "did not write")

    @pytest.mark.parametrize(
        "change", ["CREATE TABLE scores (n)", "ALTER TABLE puzzles ADD solved"]
    )
    def test_a_database_with_something_of_the_user_s(self, change):
        command("export b --out app.sqlite")
        with closing(sqlite3.connect("app.sqlite")) as app:
            app.execute(change)
        assert is_refused("export b --out app.sqlite", "a database that this command did not write")
        assert is_refused("export b --format csv --out app.sqlite", "a database")
        command("export b --out app.sqlite --force")

    @pytest.mark.parametrize(
        "words",
        [
            "print b --out b/pages/easy-001-puzzles.pdf",
            "export b --out b/stats.json",
            "export b --out b/manifest.json --force",
            "export b --out b/puzzles/part-00000.parquet --force",
            "export b --format ipuz --out b/puzzles",
            "calendar calendar.toml --out b/puzzles/daily",
            "generate --count 1 --out b/puzzles/inner",
            f"import {NINE} --out b/pages/inner",
        ],
    )
    def test_a_bank_s_own_file(self, words):
        assert is_refused(words, "belongs to the bank")


def test_a_pack_s_journal_goes_with_it():
    command("export b --out app.sqlite")
    with closing(sqlite3.connect("app.sqlite")) as app:
        app.executescript("PRAGMA journal_mode = WAL; DELETE FROM puzzles WHERE number > 3")
        shutil.copy("app.sqlite-wal", "journal")
    Path("journal").rename("app.sqlite-wal")
    command("export b --count 20 --steps --out app.sqlite")
    with closing(sqlite3.connect("app.sqlite")) as app:
        assert app.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert app.execute("SELECT count(*) FROM puzzles").fetchone() == (20,)


class TestTheFilesOfAnEarlierRunGo:
    @pytest.mark.parametrize(
        ("first", "second", "left"),
        [
            ("--split 50,25,25", "--split 80,20", ["a-test.csv", "a-train.csv"]),
            ("--split 50,25,25", "--split 50,50 --gzip", ["a-test.csv.gz", "a-train.csv.gz"]),
            ("--split 50,50 --gzip", "--split 50,50", ["a-test.csv", "a-train.csv"]),
            ("--split 50,50", "", ["a.csv"]),
            ("", "--split 50,50", ["a-test.csv", "a-train.csv"]),
            ("", "--gzip", ["a.csv.gz"]),
            ("--gzip", "", ["a.csv"]),
        ],
    )
    def test_from_beside_an_export(self, first, second, left):
        command(f"export b --out x/a.csv {first}")
        before = names_in("x")
        removed = command(f"export b --out x/a.csv {second}")["removed"]
        assert (names_in("x"), removed) == (left, [f"x/{n}" for n in before if n not in left])

    @pytest.mark.parametrize("first", ["csv --gzip", "npz", "sqlite", "lines", "ipuz"])
    def test_from_a_data_set_s_folder(self, first):
        command(f"export b --split 50,25,25 --format {first} --out x")
        command("export b --split 80,20 --format parquet --out x")
        assert names_in("x") == ["README.md", "test.parquet", "train.parquet"]

    def test_from_a_folder_of_single_puzzles(self):
        command("export b --format ipuz --out x")
        Path("x/notes.txt").write_text("mine")
        assert len(command("export b --count 2 --format ipuz --out x")["removed"]) == 22
        assert names_in("x") == ["01.ipuz", "02.ipuz", "notes.txt"]

    def test_but_not_a_user_s_own_nor_another_output_s(self):
        command("export b --count 9 --out a-validation.csv")
        command("export b --out a.csv.gz")
        for _ in range(2):
            done = run("export", "b", "--split", "50,50", "--out", "a.csv")
        assert "a-validation.csv is not from this export" in done.stderr
        assert (
            len(ids_of("a-validation.csv")),
            bool(gzip.decompress(Path("a.csv.gz").read_bytes())),
        ) == (9, True)

    def test_from_among_pictures(self):
        command("print b --count 5 --out x/p.svg")
        Path("x/p-009.svg").write_text("mine")
        command("print b --count 3 --out x/p.svg --solutions-per-page 0")
        assert names_in("x") == [
            "p-001.svg",
            "p-002.svg",
            "p-003.svg",
            "p-009.svg",
            "p-pictures.csv",
        ]
        command("print b --count 1 --out x/p.svg")
        assert names_in("x") == ["p-009.svg", "p-pictures.csv", "p-solution.svg", "p.svg"]

    def test_of_another_format_only_once_they_show_another_puzzle(self):
        for name in ("p.svg", "p.png", "p.svg"):
            command(f"print b --count 1 --difficulty easy --pixels 100 --out x/{name}")
        assert len(names_in("x")) == 5
        command("print b --count 1 --difficulty hard --pixels 100 --out x/p.png")
        assert names_in("x") == ["p-pictures.csv", "p-solution.png", "p.png"]

    def test_from_among_steps(self):
        run("explain", SIX, "--out", "x/s.svg")
        Path("x/s-999.svg").write_text("mine")
        run("explain", SIX, "--step", 1, "--out", "x/s.svg")
        assert names_in("x") == ["s-999.svg", "s.svg"]


def test_what_a_killed_run_left_is_swept_by_the_next_but_a_live_run_s_is_not():
    def start(number):
        patch = f"import os\nos.fsync = lambda _: os.kill(os.getpid(), {number})"
        return subprocess.Popen(
            [*patched_command(patch), "export", "b", "--out", f"x/{number}.csv"]
        )

    Path("x/.pipeline-settings").mkdir(parents=True)
    stopped = start(int(signal.SIGSTOP))
    try:
        os.waitpid(stopped.pid, os.WUNTRACED)
        alive = set(Path("x").iterdir())
        assert start(int(signal.SIGKILL)).wait() == -signal.SIGKILL
        assert set(Path("x").iterdir()) > alive
        command("export b --out x/a.csv")
        assert set(Path("x").iterdir()) == {*alive, Path("x/a.csv")}
    finally:
        stopped.kill()
        stopped.wait()
