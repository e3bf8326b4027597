import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from pipeline.errors import RequestError
from pipeline.generation.plan import read_plan
from pipeline.library.generating import generate
from pipeline.sudoku.catalog import variant_names
from support import ROOT, pipeline
from support.rows import patched_command, rows_of

PLAN = """
seed = 4
count = 6
[[bank]]
variant = "6x6"
[[bank]]
variant = "9x9"
count = 2
difficulty = ["hard"]
out = "tough"
"""


def test_a_plan_fills_each_bank_as_generate_would(on_either):
    Path("plan.toml").write_text(PLAN)
    done = pipeline("run", "plan.toml", "--json", *on_either)
    assert [bank["added"] for bank in json.loads(done.stdout)["banks"]] == [6, 2]
    assert "2 of 2 banks: 8 of 8" in done.stderr
    assert rows_of(Path("banks/6x6")) == generate("6x6", 6, seed=4).to_pylist()
    assert rows_of(Path("tough")) == generate("9x9", 2, difficulty="hard", seed=4).to_pylist()


@pytest.mark.parametrize(("top", "name"), [('variant = "6x6"', "6x6"), ("", "9x9")])
def test_the_variant_may_stand_at_the_top_or_be_left_out(top, name):
    Path("plan.toml").write_text(f'{top}\ncount = 1\n[[bank]]\n[[bank]]\nvariant = "4x4"')
    assert [request.variant.name for request in read_plan(Path("plan.toml"))] == [name, "4x4"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plan_reads_the_same_as_windows_saves_it(encoding):
    Path("clean.toml").write_text(PLAN)
    Path("saved.toml").write_text(PLAN, encoding, newline="\r\n")
    assert read_plan(Path("saved.toml")) == read_plan(Path("clean.toml"))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("difficulty", "dificulty", r"no key `bank\[2\].dificulty`. Did you mean difficulty\?"),
        ("[[bank]]", "[[banks]]", r"no key `banks`. Did you mean bank\?"),
        ('"hard"', '"herd"', r"bank 2 \(9x9\).*Did you mean hard\?"),
        ("count = 2", "count = -2", "bank 2.*`count` is -2"),
        ("count = 2", 'count = "two"', r"`bank\[2\].count`.*integer"),
        ("count = 6", "", "bank 1.*`count` is missing"),
        ('"tough"', '"banks/6x6"', "also written to banks/6x6"),
        ('"6x6"', "6x6", "not valid TOML.*line 5"),
        ("seed = 4", "seed = " + "[" * 5000, "too deeply|not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_before_any_work(right, wrong, words):
    Path("plan.toml").write_text(PLAN.replace(right, wrong))
    with pytest.raises(RequestError, match=words):
        read_plan(Path("plan.toml"))
    assert [path.name for path in Path().iterdir()] == ["plan.toml"]


def test_a_name_that_the_locale_cannot_spell_gets_a_way_out():
    Path("plan.toml").write_text(PLAN.replace("tough", "Rätsel"), "utf-8")
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "PYTHONUTF8=1" in pipeline("run", "plan.toml", env=ascii_only, expect=2).stderr


def test_the_shipped_plans_are_sound_and_one_covers_every_variant():
    assert read_plan(ROOT / "configs/app.toml")
    planned = {request.variant.name for request in read_plan(ROOT / "configs/every-variant.toml")}
    custom = {f"custom-{path.stem}" for path in ROOT.glob("configs/variants/*.toml")}
    assert planned == {*variant_names(), *custom}


def excluding(**excluded):
    """Banks that one seed would fill alike."""
    banks = (
        f'[[bank]]\nout = "{name}"\nexclude = {list(others)}\n' for name, others in excluded.items()
    )
    Path("plan.toml").write_text(
        'seed = 1\ncount = 30\npages = "none"\nvariant = "6x6"\ndifficulty = "easy"\n'
        + "".join(banks)
    )


def ids_in(bank):
    return [row["id"] for row in rows_of(Path(bank))]


class TestBanksThatExcludeEachOther:
    @pytest.mark.parametrize(
        "excluded",
        [
            {"a": "", "b": "a"},
            {"a": "b", "b": ""},
            {"a": "ab", "b": "ab"},
            {"a": "b", "b": "c", "c": "a"},
        ],
        ids=str,
    )
    @pytest.mark.parametrize("at_first", [0, 3])
    @pytest.mark.slow
    def test_share_no_puzzle(self, excluded, at_first):
        if at_first:
            generate("6x6", at_first, difficulty="easy", seed=1, out="a")
        excluding(**excluded)
        done = pipeline("run", "plan.toml", "--json")
        assert [bank["bank"] for bank in json.loads(done.stdout)["banks"]] == list(excluded)
        assert len({id for bank in excluded for id in ids_in(bank)}) == 30 * len(excluded)

    @pytest.mark.parametrize("parts_written", [1, 2])
    @pytest.mark.slow
    def test_get_the_same_rows_through_a_crash(self, parts_written, tmp_path):
        excluding(a="b", b="ac", c="")
        pipeline("run", "plan.toml")
        expected = list(map(ids_in, "abc"))
        for bank in "abc":
            shutil.rmtree(bank)
        crash = f"""
import itertools, os
from pipeline.bank.writer import BankWriter
write, calls = BankWriter.write_part, itertools.count()
def write_or_die(*arguments, **options):
    return os._exit(9) if next(calls) == {parts_written} else write(*arguments, **options)
BankWriter.write_part = write_or_die
"""
        assert subprocess.run([*patched_command(crash), "run", "plan.toml"]).returncode == 9
        pipeline("run", "plan.toml")
        assert list(map(ids_in, "abc")) == expected

    def test_must_be_planned_or_there(self):
        excluding(a="z")
        with pytest.raises(RequestError, match=r"bank 1 \(6x6\): z is not a bank"):
            read_plan(Path("plan.toml"))


@pytest.mark.slow
def test_a_plan_may_have_more_banks_than_a_process_has_open_files():
    banks = "".join(f'[[bank]]\nout = "banks/{number}"\n' for number in range(140))
    Path("plan.toml").write_text(f'variant = "4x4"\ncount = 1\npages = "none"\n{banks}')
    pipeline(
        "run",
        "plan.toml",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)),
    )
    assert len(list(Path("banks").glob("*/puzzles/*.parquet"))) == 140
