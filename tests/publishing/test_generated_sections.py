import csv
import shutil
from itertools import groupby
from pathlib import Path

import pytest

from pipeline import open_bank
from pipeline.generation import stream
from support.printed import pages_of, words_on
from support.puzzles import run as run_here

BOOK = """
title = "From Nothing"
seed = 3

[[sections]]
title = "Easy"
variant = "9x9"
difficulty = "easy"
count = 6

[[sections]]
title = "Easy again"
variant = "9x9"
difficulty = "easy"
count = 4

[[sections]]
title = "Sparse"
variant = "6x6"
clues = "10-12"
symmetry = "mirror"
count = 3
"""


def run(arguments, expect=0):
    return run_here(*arguments.split(), expect=expect)


def printed(name, banks="banks"):
    """The banks' rows in the order of a print's list, each with its section."""
    rows = {
        r["id"]: r
        for bank in Path(banks).glob("[!.]*")
        for r in open_bank(bank).table().to_pylist()
    }
    lines = csv.DictReader(Path(name).read_text().splitlines())
    return [rows[line["id"]] | {"section": line["section"]} for line in lines]


def ids(rows):
    return [row["id"] for row in rows]


def files_in(folder):
    """Those of banks."""
    files = (path for path in Path(folder).rglob("*") if ".published" not in path.parts)
    return {path: path.read_bytes() for path in files if path.is_file()}


class TestWhenSectionsNameAVariant:
    def test_their_puzzles_are_generated_once_and_topped_up_for_a_second_volume(self, monkeypatch):
        run("generate --count 3 --difficulty easy --pages none")
        own = files_in("banks/9x9")
        Path("book.toml").write_text(BOOK)
        assert "13 of 13" in run("print book.toml --out one.pdf").stderr
        one = printed("one.csv")
        assert len({row["fingerprint"] for row in one}) == 13
        assert [row["difficulty"] for row in one[:10]] == ["easy"] * 10
        assert all(10 <= row["clues"] <= 12 and row["symmetry"] == "mirror" for row in one[10:])
        assert not list(Path("banks").rglob("*.pdf"))

        run("print book.toml --out two.pdf --exclude one.csv")
        assert len({*ids(one), *ids(printed("two.csv"))}) == 26

        banks = files_in("banks")
        with monkeypatch.context() as elsewhere:
            elsewhere.chdir("banks")
            assert run("print ../book.toml --out ../again.pdf").stderr == ""
        assert Path("again.pdf").read_bytes() == Path("one.pdf").read_bytes()
        assert (files_in("banks"), files_in("banks/9x9")) == (banks, own)

    def test_a_seed_gives_the_same_puzzles_again_and_passes_those_that_are_excluded(self):
        Path("book.toml").write_text(BOOK[: BOOK.index('[[sections]]\ntitle = "Easy again')])
        run("print book.toml --out one.pdf")
        one = ids(printed("one.csv"))
        shutil.rmtree("banks")
        run("print book.toml --out two.pdf --exclude one.csv")
        [bank] = Path("banks").glob("[!.]*")
        assert set(open_bank(bank).table()["id"].to_pylist()[:6]) == set(one)
        assert not set(one) & set(ids(printed("two.csv")))

    def test_their_banks_name_never_moves_since_a_book_finds_its_puzzles_by_it(self):
        section = 'title = "S"\nvariant = "9x9"\ndifficulty = "easy"\ncount = 1'
        Path("book.toml").write_text(f'title = "T"\nfolder = "stock"\n[[sections]]\n{section}')
        run("print book.toml --out one.svg")
        assert [bank.name for bank in Path("stock").glob("[!.]*")] == ["9x9-easy-48b3edb9"]

    def test_other_puzzles_that_were_added_to_their_bank_are_passed_over(self):
        Path("book.toml").write_text(BOOK[: BOOK.index('[[sections]]\ntitle = "Easy again')])
        run("print book.toml --out one.pdf")
        [bank] = Path("banks").glob("[!.]*")
        run(f"generate --count 6 --difficulty medium --pages none --out {bank}")
        run("print book.toml --out two.pdf --exclude one.csv")
        assert [row["difficulty"] for row in printed("two.csv")] == ["easy"] * 6

    def test_an_aim_that_runs_out_names_its_section(self, monkeypatch):
        monkeypatch.setattr(stream, "GIVE_UP_ATTEMPTS", 32)
        section = 'title = "Crowded"\nvariant = "4x4"\neffort = "9000-"\ncount = 2'
        Path("book.toml").write_text(f'title = "T"\n[[sections]]\n{section}')
        refusal = run("print book.toml --out one.pdf", expect=3).stderr
        assert "In the section 'Crowded': Found 0 of 2" in refusal

    @pytest.mark.parametrize(
        ("old", "new", "advice"),
        [
            ('clues = "10-12"', 'difficulty = "extreme"', "section 'Sparse': 6x6 does not reach"),
            ('"10-12"', '"12-10"', "section 'Sparse': `clues` 12-10 runs backwards"),
            ('"6x6"', '"6x7"', "section 'Sparse': There is no variant"),
            ("count = 3", "", "`sections[3]`: add `count`"),
            ('variant = "6x6"', "", "`sections[3]`: add `banks`, or a variant"),
            ('variant = "6x6"', 'banks = "mine"', "`clues` is for puzzles that are generated"),
            ("count = 3", 'count = 3\nsymbols = "WORD"', "a 6x6 grid needs 6"),
            ("count = 3", "count = 30000", "room for 20,000 puzzles"),
            ("count = 3", 'count = 3\norder = "hardest"', "should be 'effort', 'rating'"),
            ("seed = 3", 'paper = "4x4"\nper_page = 6', "digits of"),
            ("count = 3", "count = 3\nlesson = true", "`lesson = true` teaches"),
            ("count = 3", 'count = 3\nlesson = "x-wong"', "Did you mean x-wing?"),
            ("seed = 3", 'subtitle = "数"', "has no '数'"),
        ],
    )
    def test_a_mistake_is_found_before_anything_is_generated(self, old, new, advice):
        Path("book.toml").write_text(BOOK.replace(old, new), encoding="utf-8")
        assert advice in run("print book.toml --out one.pdf", expect=2).stderr
        assert [path.name for path in Path().iterdir()] == ["book.toml"]


class TestWhenPuzzlesArePutInOrder:
    @pytest.fixture(autouse=True)
    def bank(self, studio):
        shutil.copytree(studio / "banks/9x9", "banks/9x9")

    def book(self, top="", options="", source='banks = "banks/9x9"', count=30):
        sections = (
            f'[[sections]]\ntitle = "{band}"\ndifficulty = "{band}"\n{source}\ncount = {count}\n'
            for band in ("easy", "medium", "hard")
        )
        Path("book.toml").write_text(f'title = "T"\n{top}\n{"".join(sections)}')
        run(f"print book.toml --out book.pdf --solutions-per-page 0 --force {options}")
        return printed("book.csv")

    def test_effort_rises_through_the_whole_book_at_the_cost_of_few_exchanges(self):
        earliest, rows = self.book('order = "bank"'), self.book()
        efforts = [row["effort"] for row in rows]
        assert efforts == sorted(efforts)
        assert [row["difficulty"] for row in rows] == [row["section"] for row in rows]
        assert len({*ids(rows)}) == 90
        assert 0 < len({*ids(earliest)} - {*ids(rows)}) <= 12

    def test_with_no_spares_each_section_still_rises(self):
        rows = self.book(count=150)
        assert len({*ids(rows)}) == 450
        for _, section in groupby(rows, lambda row: row["section"]):
            efforts = [row["effort"] for row in section]
            assert efforts == sorted(efforts)

    @pytest.mark.slow
    def test_spares_are_generated_for_generated_sections(self):
        efforts = [row["effort"] for row in self.book("seed = 1", source='variant = "9x9"')]
        assert efforts == sorted(efforts)
        assert {len(open_bank(bank)) for bank in Path("banks").glob("9x9-*")} == {60}

    def test_the_other_orders_take_the_earliest_rows(self):
        stored = ids(open_bank("banks/9x9").table().to_pylist())
        by_bank, by_rating, shuffled = (
            self.book('order = "effort"', f"--order {order}", count=8)
            for order in ("bank", "rating", "shuffled")
        )
        assert ids(by_bank) == stored[0:24:3] + stored[1:24:3] + stored[2:24:3]
        assert by_rating == sorted(by_bank, key=lambda row: (row["rating"], row["effort"]))
        assert sorted(ids(shuffled)) == sorted(ids(by_bank))
        assert shuffled not in (by_bank, by_rating)

    def test_ids_keep_the_order_in_which_they_are_given(self):
        stored = open_bank("banks/9x9").table().to_pylist()
        rows = [stored[place] for place in (5, 0, 4, 3)]
        command = f"print banks/9x9 --out x.pdf --id {','.join(id[:8] for id in ids(rows))}"
        run(command)
        assert ids(printed("x.csv")) == ids(rows)
        run(f"{command} --order effort")
        assert ids(printed("x.csv")) == ids(sorted(rows, key=lambda row: row["effort"]))

    def test_exclude_takes_all_the_files_of_a_glob(self):
        run("print banks/9x9 --count 2 --out a.pdf")
        run("print banks/9x9 --count 2 --out b.pdf --exclude a.csv")
        run("print banks/9x9 --count 2 --out c.pdf --exclude a.csv b.csv")
        assert len({id for name in "abc" for id in ids(printed(f"{name}.csv"))}) == 6

    def test_a_technique_chooses_among_a_banks_puzzles(self):
        section = 'title = "Fish"\nbanks = "banks/9x9"\nrequire = "X-Wing"'
        Path("book.toml").write_text(f'title = "T"\n[[sections]]\n{section}')
        run("print book.toml --out book.pdf")
        rows = open_bank("banks/9x9").table().to_pylist()
        fishy = [row for row in rows if any(t["name"] == "x-wing" for t in row["techniques"])]
        assert sorted(ids(printed("book.csv"))) == sorted(ids(fishy))


class TestWhenATechniqueIsTaught:
    def test_a_worksheet_has_the_lesson_and_only_puzzles_that_need_it(self, studio):
        shutil.copytree(studio / "banks/9x9", "banks/9x9")
        run("print banks/9x9 --lesson naked-pair --count 2 --out x.pdf")
        assert "Naked pair" in words_on(pages_of(Path("x.pdf"))[0])
        used = [{each["name"] for each in row["techniques"]} for row in printed("x.csv")]
        assert ["naked-pair" in names for names in used] == [True, True]
        refusal = run("print banks/9x9 --lesson jellyfish --count 99 --out x.pdf", expect=2).stderr
        assert "`pipeline generate --hardest jellyfish`" in refusal

    @pytest.mark.slow
    def test_a_section_opens_with_the_lesson_that_it_is_generated_for(self):
        section = 'title = "Two"\nvariant = "9x9"\nhardest = "naked-pair"\nlesson = true\ncount = 1'
        Path("book.toml").write_text(f'title = "T"\nseed = 1\n[[sections]]\n{section}')
        run("print book.toml --out x.pdf")
        assert any("Naked pair" in words_on(page) for page in pages_of(Path("x.pdf")))
