"""No puzzle comes twice: not in two volumes, two titles, two calendars or two banks."""

import json
import shutil
from pathlib import Path

import pytest

from pipeline import Grid, generate, open_bank
from pipeline.publishing import printing
from support.published import command, ids_of, lines_of, save_lines, write_book
from support.puzzles import run, shuffled

GENERATED = {"variant": "6x6", "difficulty": "easy", "count": 4}
FROM_A_BANK = {"banks": "mine", "count": 4}


def ids_in(bank):
    return open_bank(bank).table()["id"].to_pylist()


def are_separate(*lists):
    return len({id for each in lists for id in each}) == sum(map(len, lists)) > 0


@pytest.fixture
def mine():
    generate("6x6", 20, difficulty="easy", seed=1, out="mine", workers=1)
    return open_bank("mine").table().to_pylist()


@pytest.mark.parametrize("section", [GENERATED, FROM_A_BANK], ids=["generated", "from a bank"])
class TestBooks:
    @pytest.fixture(autouse=True)
    def first(self, section, mine):
        write_book(("All", section), top="seed = 1")
        command("print book.toml --out v1.pdf")

    def test_with_other_titles_get_other_puzzles(self, section):
        write_book(("All", section), name="other.toml", title="Days", top="seed = 1")
        command("print other.toml --out far/away/days.pdf")
        command("print book.toml --title Dawns --out dawns.pdf")
        assert are_separate(*map(ids_of, ("v1.csv", "far/away/days.csv", "dawns.csv")))

    @pytest.mark.parametrize("lost", ["banks", "v1.csv"])
    def test_do_so_when_the_folder_or_a_list_is_lost(self, lost):
        first = ids_of("v1.csv")
        Path(lost).rename(".gone")
        command("print book.toml --title Dawns --out dawns.pdf")
        assert are_separate(first, ids_of("dawns.csv"))

    def test_on_another_paper_get_the_same_puzzles_volume_by_volume(self):
        command("print book.toml --out v2.pdf --exclude v1.csv")
        assert command("print book.toml --paper a4 --out v1-a4.pdf")["earlier"] == "v1.csv"
        command("print book.toml --paper a4 --out v2-a4.pdf --exclude v1-a4.csv")
        assert (ids_of("v1-a4.csv"), ids_of("v2-a4.csv")) == (ids_of("v1.csv"), ids_of("v2.csv"))

    def test_that_exclude_a_volume_exclude_what_it_excluded(self):
        command("print book.toml --out v2.pdf --exclude v1.csv")
        first = ids_of("v1.csv")
        Path("v1.csv").unlink()
        shutil.rmtree("banks")
        command("print book.toml --out v3.pdf --exclude v2.csv")
        assert are_separate(first, ids_of("v2.csv"), ids_of("v3.csv"))


class TestPublicationsOfOneFolder:
    def test_two_calendar_runs_and_a_book_share_nothing(self):
        Path("calendar.toml").write_text('variant = "6x6"\ndifficulty = "easy"')
        write_book(("All", GENERATED))
        command("calendar calendar.toml --from 2027-01-01 --days 3 --out q1")
        command("print book.toml --out book.pdf")
        command("calendar calendar.toml --from 2027-04-01 --days 3 --out q2")
        assert are_separate(*map(ids_of, ("q1/calendar.csv", "book.csv", "q2/calendar.csv")))

    def test_a_calendar_s_folder_that_was_moved_away_gives_none_of_its_puzzles_again(self):
        Path("calendar.toml").write_text('variant = "6x6"\ndifficulty = "easy"')
        command("calendar calendar.toml --from 2027-01-01 --days 3 --out daily")
        Path("daily").rename(".archive")
        command("calendar calendar.toml --from 2027-04-01 --days 3 --out daily")
        assert are_separate(ids_of(".archive/calendar.csv"), ids_of("daily/calendar.csv"))

    def test_too_few_puzzles_are_explained_and_an_id_still_takes_a_published_one(self, mine):
        write_book(("All", {"banks": "mine", "count": 18}))
        command("print book.toml --out draft.pdf")
        refusal = command("print book.toml --title Days --out days.pdf", expect=2)
        assert "2 found, 18 needed" in refusal
        assert "draft.csv are kept out" in refusal
        write_book(("Best", {"banks": "mine", "ids": [mine[0]["id"][:8]]}), title="Best")
        assert command("print book.toml --out best.pdf")["added"] == [mine[0]["id"]]

    def test_of_two_runs_at_once_the_later_is_stopped(self, mine, monkeypatch):
        write_book(("All", FROM_A_BANK))
        write = printing.write_book

        def overtaken(*arguments):
            monkeypatch.setattr(printing, "write_book", write)
            command("print book.toml --title Days --out days.pdf")
            write(*arguments)

        monkeypatch.setattr(printing, "write_book", overtaken)
        assert "Another run" in command("print book.toml --out nights.pdf", expect=3)
        command("print book.toml --out nights.pdf")
        assert are_separate(ids_of("days.csv"), ids_of("nights.csv"))

    @pytest.mark.slow
    def test_a_folder_in_a_store_keeps_its_publications_apart_too(self, bucket):
        write_book(("All", GENERATED), top=f'folder = "{bucket("stock")}"')
        command("print book.toml --out a/b/nights.pdf")
        command("print book.toml --title Days --out c/d/days.pdf")
        command("print book.toml --paper a4 --out e/f/large.pdf")
        assert are_separate(ids_of("a/b/nights.csv"), ids_of("c/d/days.csv"))
        assert ids_of("e/f/large.csv") == ids_of("a/b/nights.csv")


class TestBanks:
    def test_of_one_plan_share_nothing_even_when_one_is_topped_up_alone(self):
        banks = '[[bank]]\nout = "train"\n[[bank]]\nout = "test"\n'
        Path("plan.toml").write_text(f'seed = 1\ncount = 30\npages = "none"\n{banks}')
        command("run plan.toml")
        assert ids_in("train") + ids_in("test") == generate("9x9", 60, seed=1)["id"].to_pylist()
        command("generate --count 45 --pages none --out train")
        assert are_separate(ids_in("train"), ids_in("test"))

    @pytest.mark.parametrize("change", ["none", "grown", "gone"])
    def test_remember_what_they_excluded(self, change):
        options = {"variant": "6x6", "difficulty": "hard", "workers": 1}
        generate(**options, count=150, seed=1, out="a")
        generate(**options, count=100, seed=2, out="b", exclude="a")
        if change == "grown":
            generate(**options, count=200, out="a")
        before = set(open_bank("b").table()["fingerprint"].to_pylist())
        kept_out = set(open_bank("a").table()["fingerprint"].to_pylist())
        if change == "gone":
            shutil.rmtree("a")
        after = set(generate(**options, count=300, out="b")["fingerprint"].to_pylist())
        assert (len(after), (after - before) & kept_out) == (300, set())
        assert command("verify b")["passed"]

    def test_name_a_damaged_memory(self, mine):
        generate("6x6", 1, out="b", exclude="mine", workers=1)
        Path("b/excluded.npz").write_bytes(b"PK")
        assert "excluded.npz is damaged" in command(
            "generate --variant 6x6 --count 2 --out b", expect=2
        )

    @pytest.mark.parametrize("excluded", ["a", "a.txt"])
    def test_walk_past_excluded_rows_of_their_own_seed(self, excluded):
        options = {"difficulty": "easy", "seed": 1}
        generate("9x9", 3000, out="a", **options)
        command("export a --out a.txt")
        more = generate("9x9", 10, exclude=excluded, **options)
        assert more.equals(generate("9x9", 3010, **options)[3000:])

    def test_still_give_up_when_every_puzzle_is_excluded(self):
        options = "--variant 4x4 --distinct isomorph --symmetry rotate90 --pages none"
        run(*f"generate {options} --count 99 --seed 1 --out a".split(), expect=3)
        refusal = command(f"generate {options} --count 1 --seed 2 --out b --exclude a", expect=3)
        assert "only repeated earlier or excluded puzzles" in refusal


def used(kind, mine):
    """Something to exclude that holds the bank's first three puzzles."""
    puzzles = [row["puzzle"] for row in mine[:3]]
    Path("some.txt").write_text("\n".join(shuffled(each, 3, 2, 1) for each in puzzles))
    if kind in ("bank", "folder"):
        command("import some.txt --out used/bank --workers 1")
        return "used/bank" if kind == "bank" else "used"
    if kind == "list":
        command("print mine --count 3 --out far/used/list.pdf")
        return "far/used/list.csv"
    if kind.startswith("calendar"):
        Path("far").mkdir()
        Path("far/calendar.toml").write_text('banks = "mine"')
        command("calendar far/calendar.toml --from 2027-01-04 --days 2 --out far/used")
        lines = lines_of("far/used/calendar.csv")
        save_lines("far/used/calendar.csv", [lines[0] | {"id": ""}, lines[1]])
        command("calendar far/calendar.toml --from 2027-01-04 --days 2 --out far/used")
        return "far/used" if kind == "calendar" else f"far/used/{kind}"
    if kind == "own table":
        save_lines("ours.csv", [{"id": 20270101 + n, "puzzle": p} for n, p in enumerate(puzzles)])
        return "ours.csv"
    if kind == "ids":
        save_lines("ids.csv", [{"id": row["id"][:8]} for row in mine[:3]])
        return "ids.csv"
    if kind != "isomorphs":
        command(f"export mine --count 3 --out used.{kind}")
    return "some.txt" if kind == "isomorphs" else f"used.{kind}"


EXCLUDING = {
    "generate": "generate --variant 6x6 --difficulty easy --seed 1 --count 2 --out new",
    "print": "print mine --count 2 --order bank --out new.pdf",
    "calendar": "calendar days.toml --days 2 --out new",
    "export": "export mine --count 2 --out new.csv",
}


class TestEveryExclude:
    @pytest.fixture(autouse=True)
    def calendar(self, mine):
        Path("days.toml").write_text('banks = "mine"')

    @pytest.mark.parametrize(
        "kind",
        [
            *("bank", "folder", "list", "calendar", "calendar.csv", "calendar.json"),
            *("own table", "ids", "isomorphs", "sqlite", "parquet"),
        ],
    )
    def test_takes_every_kind(self, kind, mine):
        excluded, expected = used(kind, mine), [row["id"] for row in mine[3:5]]
        for name, words in EXCLUDING.items():
            command(words, "--exclude", excluded)
            listed = "new/calendar.csv" if name == "calendar" else "new.csv"
            assert (ids_in("new") if name == "generate" else ids_of(listed)) == expected, name
            shutil.rmtree("new", ignore_errors=True)
            Path("new.csv").unlink(missing_ok=True)

    @pytest.mark.parametrize("words", EXCLUDING.values(), ids=EXCLUDING)
    def test_refuses_a_file_from_which_it_can_take_nothing(self, words):
        files = {
            "empty.txt": "",
            "notes.txt": "Dear editor",
            "header.csv": "id,title\n",
            "numbers.csv": "id,title\n1,First\n",
            "damaged.csv": "id,puzzle\n20270101,12..\n",
            "book.pdf": "%PDF-1.4",
        }
        for name, text in files.items():
            Path(name).write_text(text)
            assert name in command(words, "--exclude", name, expect=2)
        assert not list(Path().glob("new*/[!.]*")) + list(Path().glob("new.*"))

    def test_a_list_keeps_a_large_bank_by_its_path_and_misses_it_only_when_it_must(self, mine):
        generate("6x6", 300, difficulty="easy", seed=1, out="large", workers=1)
        generate("6x6", 303, difficulty="easy", seed=1, out="mine", workers=1)
        command("print mine --count 1 --exclude large --out sheets/x.pdf")
        assert [line["excluded"] for line in lines_of("sheets/x.csv")] == ["path=../large"]
        command("print mine --count 2 --out sheets/x.pdf")
        assert are_separate(ids_in("large"), ids_of("sheets/x.csv"))
        shutil.rmtree("large")
        command("print mine --count 2 --out sheets/x.pdf")
        assert "An earlier run excluded" in command(
            "print mine --count 3 --out sheets/x.pdf", expect=2
        )


class TestPuzzlesThatOnlyShareAFingerprint:
    @pytest.fixture
    def twins(self):
        """Different solutions with every 5 blanked."""
        solutions = generate("9x9", 20, difficulty="easy", seed=1)["solution"].to_pylist()
        puzzles = [solution.replace("5", ".") for solution in solutions]
        assert not Grid(puzzles[0]).is_isomorph(Grid(puzzles[1]))
        Path("a.txt").write_text("\n".join(puzzles[:12]))
        Path("b.txt").write_text("\n".join([*puzzles[12:], shuffled(puzzles[0], 3, 3, 1)]))
        return puzzles

    def test_are_imported_verified_merged_and_repaired(self, twins):
        assert command("import a.txt b.txt --out bank")["left_out"] == {"repeat": 1}
        assert len(set(open_bank("bank").table()["fingerprint"].to_pylist())) == 1
        assert command("import b.txt --out bank")["added"] == 0
        assert command("verify bank")["passed"]
        assert command("import bank --out copy")["added"] == 20
        Path("bank/manifest.json").unlink()
        assert command("verify bank --repair")["taken_back"] == 20
        assert json.loads(Path("bank/manifest.json").read_text())["distinct"] == "isomorph"

    def test_are_exported_and_printed(self, twins):
        for name in "ab":
            command(f"import {name}.txt --out {name}")
        summary = command("export a b --out both.txt")
        assert (Path("both.txt").read_text().split(), summary["repeats"]) == (twins, 1)
        assert command("export b --exclude a.txt --out rest.txt")["rows"] == 8
        command("print a --count 5 --out one.pdf")
        assert command("print a --out two.pdf --exclude one.csv")["puzzles"] == 7
