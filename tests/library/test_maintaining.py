"""`verify` and `import_puzzles` do what their commands do."""

import json
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import pytest

from pipeline import RequestError, generate, load_variant, open_bank
from pipeline.execution.local import LocalPool
from pipeline.library.maintaining import import_puzzles, verify
from support import FIXTURES, pipeline
from support.puzzles import EXAMPLES, NINE

QUIZZES = FIXTURES / "forms/quizzes.csv"
PART = Path("bank/puzzles/part-00000.parquet")


class TestVerify:
    @pytest.fixture(autouse=True)
    def rows(self, in_an_empty_folder):
        return generate("6x6", 4, seed=1, out="bank")

    def test_passes_a_sound_bank(self):
        result = verify(Path("bank"), workers=1)
        assert (result.bank, result.passed, result.rows, result.faults) == ("bank", True, 4, [])

    def test_returns_the_faults_that_the_command_prints(self):
        PART.unlink()
        printed = json.loads(pipeline("verify", "bank", "--json", expect=1).stdout)
        assert asdict(result := verify("bank")) == printed
        assert (result.passed, result.faults[0].fault) == (False, "is missing")

    def test_repairs(self, rows, steady_fleet):
        PART.unlink()
        result = verify("bank", repair=True, broker=steady_fleet.url, wait=30)
        assert (result.passed, result.regenerated, result.lost) == (True, 4, [])
        assert open_bank("bank").table() == rows

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ({"seed": 1}, "`variant` and `seed` are for `repair`"),
            ({"repair": True, "seed": -1}, "`seed` is -1"),
            ({"workers": 0}, "`workers` is 0"),
        ],
    )
    def test_names_a_bad_option_as_a_keyword(self, options, words):
        with pytest.raises(RequestError, match=words):
            verify("bank", **options)


class TestImportPuzzles:
    def test_returns_what_the_command_prints(self):
        sources = [QUIZZES, QUIZZES, EXAMPLES["one-clue"]["puzzle"]]
        printed = json.loads(pipeline("import", *sources, "--out", "a", "--json", expect=1).stdout)
        summary = import_puzzles(*sources, out="b")
        assert asdict(summary) == printed | {"bank": "b"}
        assert (summary.added, summary.left_out) == (3, {"repeat": 3, "multiple": 1})
        assert open_bank("a").table() == open_bank("b").table()

    def test_takes_banks_a_variant_and_pages(self):
        rules = load_variant("6x6-diagonal")
        first, second = generate(rules, 2, difficulty="easy", seed=1).to_pylist()
        generate(rules, 1, difficulty="easy", seed=1, out="a")
        options = {"variant": rules, "pages": "all", "paper": "letter"}
        summary = import_puzzles(second["puzzle"], Path("a"), out=Path("bank"), **options)
        assert (summary.variant, summary.total) == ("6x6-diagonal", 2)
        assert open_bank("bank").table()["id"].to_pylist() == [first["id"], second["id"]]
        assert Path("bank/pages/easy-001-puzzles.pdf").exists()

    def test_warns_once_of_a_file_that_may_have_been_misread(self, caplog):
        Path("rounded.txt").write_text(f"530070000600195{'0' * 66}\n" * 2)
        import_puzzles("rounded.txt", out="bank")
        [warning] = caplog.messages
        assert warning.startswith("rounded.txt")
        assert "spreadsheet" in warning

    @pytest.mark.parametrize(
        ("sources", "options", "words"),
        [
            ([], {}, "nothing to import"),
            ([[NINE]], {}, "not a list"),
            (["absent.txt"], {}, "absent.txt"),
            ([NINE], {"pages": "some"}, "`pages` takes"),
            ([NINE], {"distinct": "alike"}, "`distinct`"),
        ],
    )
    def test_refuses_a_bad_request_before_it_makes_a_bank(self, sources, options, words):
        with pytest.raises(RequestError, match=words):
            import_puzzles(*sources, out="bank", **options)
        assert not Path("bank").exists()


def test_a_caller_s_own_pool_does_the_work_and_sees_its_progress():
    done = []

    @contextmanager
    def pool():
        with LocalPool(1) as executor:
            yield executor, lambda sources: done.append(sources[0].done)

    import_puzzles(QUIZZES, out="bank", pool=pool)
    assert done.pop() == 3
    done.clear()
    verify("bank", pool=pool)
    assert done.pop() == 3
