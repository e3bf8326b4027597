"""Exporting several banks as one, and leaving out what is used elsewhere."""

import csv
import io
import json
import shutil
import sqlite3
from collections import Counter
from pathlib import Path

import pytest

import pipeline
from pipeline.kernel import fingerprints
from support.kernel import batch_of
from support.puzzles import records, run, shuffled
from support.sets import VARIANT_FILES, exported_rows, rows_of


def ids(rows):
    return [row["id"] for row in rows]


@pytest.fixture
def nines(bank_with):
    return bank_with("9x9", 30, "easy,medium,hard")


@pytest.fixture
def disguises(nines, saved):
    """A file with an isomorph of each of the first ten."""
    return saved("\n".join(shuffled(row["puzzle"], 3, 3, 1) for row in rows_of(nines)[:10]))


class TestSeveralBanks:
    def test_follow_each_other_under_one_header(self, nines, bank_with):
        banks = nines, bank_with("6x6-killer"), bank_with("16x16")
        rows = [row for bank in banks for row in rows_of(bank)]
        text = run("export", *banks, "--format", "csv", "--symbols", "numbers").stdout
        table = list(csv.DictReader(io.StringIO(text)))
        assert ids(table) == ids(rows)
        assert [json.loads(row["marks"] or "null") for row in table] == [r["marks"] for r in rows]
        solved = records("solve", "-", input=text)
        assert [each["puzzle"] for each in solved] == [row["puzzle"] for row in rows]

    def test_give_a_puzzle_once_though_two_hold_it_or_an_isomorph(self, nines, disguises):
        run("import", disguises, "--out", "disguised", "--workers", 1)
        (done,) = records("export", "disguised", nines, nines, "--out", "all.jsonl")
        rows = map(json.loads, Path("all.jsonl").read_text().splitlines())
        assert ids(rows) == ids(rows_of("disguised") + rows_of(nines)[10:])
        assert (done["rows"], done["repeats"]) == (30, 40)

    def test_of_small_grids_keep_isomorphs_and_put_them_in_one_set(self, bank_with):
        banks = [bank_with("4x4", 100, seed=seed) for seed in (1, 2)]
        run("export", *banks, "--split", "50,50", "--augment", 2, "--out", "a.jsonl")
        train, test = (
            list(map(json.loads, Path(f"a-{name}.jsonl").read_text().splitlines()))
            for name in ("train", "test")
        )
        assert set(ids(train + test)) > {row["id"] for bank in banks for row in rows_of(bank)}
        assert len(set(ids(train + test))) == len(train + test)
        one, other = (
            set(fingerprints(batch_of("4x4", [row["puzzle"] for row in rows])))
            for rows in (train, test)
        )
        assert (bool(one), bool(other), one & other) == (True, True, set())

    def test_share_a_count_as_evenly_as_they_can(self, nines, bank_with):
        banks = nines, bank_with("9x9-diagonal"), bank_with("4x4", 100, seed=1)
        for count, shares in ((9, [3, 3, 3]), (24, [10, 4, 10]), (50, [23, 4, 23])):
            rows = exported_rows(*banks, "--count", count)
            assert list(Counter(row["variant"] for row in rows).values()) == shares
        rows = exported_rows(*banks, "--count", 24, "--difficulty", "easy,hard", expect=3)
        assert Counter(row["difficulty"] for row in rows) == {"easy": 12, "hard": 10}

    def test_may_not_give_one_name_to_different_rules(self, saved):
        for bank, diagonals in (("a", "true"), ("b", "false")):
            rules = saved(f'name = "mine"\nsize = 6\ndiagonals = {diagonals}', "mine.toml")
            pipeline.generate(rules, 1, difficulty="easy", out=bank, workers=1)
        assert "different rules" in run("export", "a", "b", expect=2).stderr


class TestAFolderOfBanks:
    @pytest.fixture
    def banks(self, anywhere, bank_with):
        """In `spring`, beside a file and a folder that are none."""
        anywhere("spring").write("notes/.keep", b"")
        anywhere("spring").write("README.md", b"Mine")
        variants = {"a": "6x6-killer", "b": "9x9"}
        return [anywhere(f"spring/{n}").fill_from(bank_with(v)) for n, v in variants.items()]

    def test_stands_for_them_in_the_order_of_their_names(self, anywhere, banks):
        assert exported_rows(anywhere("spring")) == exported_rows(*banks)

    def test_keeps_out_their_puzzles(self, anywhere, banks, nines):
        rest = exported_rows(nines, "--exclude", anywhere("spring"))
        assert rest == exported_rows(nines, "--exclude", banks[1]) != rows_of(nines)

    def test_keeps_out_those_of_the_files_beside_them_too(self, nines, bank_with, saved):
        shutil.copytree(bank_with("4x4"), "used/fours")
        saved(rows_of(nines)[0]["puzzle"], "used/one.txt")
        rest = exported_rows("used", nines, "--exclude", "used")
        assert ids(rest) == ids(rows_of(nines)[1:])

    def test_does_not_hide_one_that_has_lost_its_manifest(self, anywhere, banks):
        banks[0].write("damaged/manifest.json", banks[0].remove("manifest.json"))
        for place in (anywhere("spring"), banks[0]):
            assert f"verify --repair {banks[0]}`" in run("export", place, expect=2).stderr


class TestExcluding:
    def test_a_file_or_a_bank_keeps_out_its_isomorphs_too(self, nines, disguises):
        run("import", disguises, "--out", "disguised", "--workers", 1)
        for excluded in (disguises, "disguised"):
            assert ids(exported_rows(nines, "--exclude", excluded)) == ids(rows_of(nines)[10:])

    def test_comes_before_the_count_and_is_reported(self, nines, disguises):
        done = run("export", nines, "--exclude", disguises, "--count", 5)
        assert done.stdout.split() == [row["puzzle"] for row in rows_of(nines)[10:15]]
        assert "Left out 10 puzzles as excluded" in done.stderr

    @pytest.mark.parametrize("variant", ["4x4", "6x6-jigsaw", "6x6-killer", "diamond"])
    @pytest.mark.parametrize("name", ["a.csv", "a.jsonl.gz", "a.json", "a.sqlite", "a.parquet"])
    def test_an_earlier_export(self, variant, name, bank_with):
        banks = bank_with(VARIANT_FILES.get(variant, variant)), bank_with("9x9")
        run("export", *banks, "--count", 4, "--out", name)
        rest = [row for bank in banks for row in rows_of(bank)[2:]]
        assert ids(exported_rows(*banks, "--exclude", name)) == ids(rest)

    def test_an_earlier_data_set_s_folder(self, nines):
        run("export", nines, "--count", 20, "--split", "60,0,40", "--format", "csv", "--out", "old")
        Path("old/.DS_Store").write_bytes(b"\0\0\0\1")
        assert ids(exported_rows(nines, "--exclude", "old")) == ids(rows_of(nines)[20:])

    def test_the_list_that_print_writes(self, nines):
        run("print", nines, "--count", 6, "--out", "book.pdf")
        printed = ids(csv.DictReader(Path("book.csv").read_text().splitlines()))
        rest = [id for id in ids(rows_of(nines)) if id not in printed]
        assert (ids(exported_rows(nines, "--exclude", "book.csv")), len(rest)) == (rest, 24)
        run("export", nines, "--exclude", "book.csv", "--out", "book.csv", expect=2)

    def test_puzzles_that_state_no_rules_takes_them_for_the_bank_s(self, bank_with, saved):
        rows = rows_of(bank := bank_with("9x9-diagonal"))
        assert ids(exported_rows(bank, "--exclude", saved(rows[0]["puzzle"]))) == ids(rows[1:])

    def test_small_grids_keeps_out_the_very_puzzles_even_as_isomorphs(self, bank_with, saved):
        bank = bank_with("4x4")
        before = exported_rows(bank, "--augment", 3)
        unwanted = saved("\n".join(row["puzzle"] for row in before if row["isomorph_of"]))
        after = exported_rows(bank, "--augment", 3, "--exclude", unwanted)
        assert (len(after), set(ids(after)) & set(ids(before))) == (16, set(ids(rows_of(bank))))

    def test_what_cannot_be_read_stops_the_export(self, nines, disguises, saved):
        damaged = saved(disguises.read_text()[:-2], "damaged.txt")
        Path("empty").mkdir()
        other = sqlite3.connect("other.db")
        other.executescript(
            "CREATE TABLE puzzles (id, fingerprint); INSERT INTO puzzles VALUES (1, 2)"
        )
        other.close()
        causes = {damaged: "line 10", "empty": "neither a bank", "lost.csv": "lost.csv"}
        for name, cause in {
            **causes,
            "other.db": "cannot read other.db",
            nines: "left out 30",
        }.items():
            done = run("export", nines, "--exclude", name, expect=2)
            assert (done.stdout, cause in done.stderr) == ("", True)

    def test_two_files_with_one_flag_says_to_repeat_it(self, nines, disguises):
        done = run("export", nines, "--exclude", disguises, disguises, expect=2)
        assert "--exclude before each" in done.stderr

    def test_a_file_keeps_it_from_being_overwritten(self, nines, disguises):
        before = disguises.read_text()
        done = run("export", nines, "--exclude", disguises, "--out", disguises, expect=2)
        assert ("would overwrite" in done.stderr, disguises.read_text()) == (True, before)
