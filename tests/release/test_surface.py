"""A program written against a release keeps working. The surface may grow, and never shrink."""

import json

import numpy as np
import pytest

import pipeline
from release import surface
from support import FIXTURES, ROOT
from support import pipeline as run
from support.puzzles import FINISHED, JIGSAW, JIGSAW_SOLVED, NINE, REGIONS, values_of


@pytest.fixture(params=sorted(FIXTURES.glob("surfaces/*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def test_every_name_and_member_takes_the_calls_that_it_took(released):
    today = surface.library()
    assert released["library"].keys() <= today.keys()
    for name, old in released["library"].items():
        new = today[name]
        assert (old is None) == (new is None), name
        if old is not None:
            positional = [p for p in old if p[1] != "KEYWORD_ONLY"]
            assert new[: len(positional)] == positional, name
            assert all(parameter in new for parameter in old), name
            assert all(len(p) == 3 for p in new if p not in old), f"{name} needs a new argument"


def test_every_flag_takes_what_it_took(released):
    today = surface.flags()
    for flag, old in released["flags"].items():
        new = today[flag]
        assert set(old.pop("choices")) <= set(new.pop("choices")), flag
        assert new == old, flag
    commands = {flag.split()[0] for flag in released["flags"]}
    added = [f for f in today.keys() - released["flags"].keys() if f.split()[0] in commands]
    assert not [flag for flag in added if today[flag]["required"]]


def test_every_json_key_is_still_printed(released, tmp_path):
    today = surface.json_keys(tmp_path)
    for command, keys in released["json"].items():
        assert set(keys) <= set(today[command]), command


def test_every_key_of_a_plan_a_variant_file_and_a_book_is_still_taken(tmp_path):
    run("generate", "--count", 1, "--out", "earlier", "--pages", "none", cwd=tmp_path)
    (tmp_path / "earlier.csv").write_text("id\n0123456789abcdef\n")
    (tmp_path / "heart.txt").write_bytes((ROOT / "configs/patterns/heart.txt").read_bytes())
    (tmp_path / "mine.toml").write_text(
        'name = "mine"\nsize = 6\nboxes = "none"\ndiagonals = false\n'
        'regions = "AAABBB\\nAAABBB\\nCCCDDD\\nCCCDDD\\nEEEFFF\\nEEEFFF"\n'
        '[[extra]]\nname = "ring"\ncells = "......\\n..XX..\\n.X....\\n....X.\\n..XX..\\n......"\n'
    )
    (tmp_path / "plan.toml").write_text(
        'folder = "made"\ncount = 2\nseed = 1\npages = 1\npaper = "letter"\ndistinct = "exact"\n'
        '[[bank]]\nvariant = "mine.toml"\ndifficulty = ["easy"]\nsymmetry = "none"\n'
        '[[bank]]\nvariant = "9x9"\nrating = "2.6-4.4"\nrequire = "pointing"\nclues = "22-30"\n'
        'minimal = true\nexclude = "earlier"\n'
        '[[bank]]\nvariant = "9x9"\nout = "hearts"\npattern = "heart.txt"\n'
    )
    made = json.loads(run("run", "plan.toml", "--json", cwd=tmp_path).stdout)["banks"]
    assert [bank["total"] for bank in made] == [2, 2, 2]
    first = pipeline.open_bank(tmp_path / "hearts").table()["id"][0].as_py()
    layout = 'per_page = 1\nsolutions_per_page = 1\nsymbols = "letters"\n'
    (tmp_path / "book.toml").write_text(
        'title = "T"\nsubtitle = "S"\nauthor = "A"\npublisher = "P"\ncopyright = "C"\n'
        'paper = "a5"\n'
        'font = "Roboto"\nlarge_print = true\nkdp = false\nshow_ids = true\n'
        f'exclude = "earlier.csv"\n{layout}'
        f'[[sections]]\ntitle = "One"\ntext = "Go"\nbanks = "hearts"\nids = "{first}"\n{layout}'
        '[[sections]]\ntitle = "Two"\nbanks = ["made/9x9"]\ndifficulty = "hard"\nrating = "2.5-"\n'
        "count = 2\n"
    )
    printed = run("print", "book.toml", "--out", "book.pdf", "--json", cwd=tmp_path)
    assert json.loads(printed.stdout)["puzzles"] == 3


class TestAProgramThatBuildsOnThePublicClasses:
    def test_can_bring_a_solver_of_its_own(self):
        class Counting(pipeline.Solver):
            def search(self, rules, values, limit):
                self.units = len(rules.units)
                return pipeline.PlainSolver().search(rules, values, limit)

        solver, jigsaw = Counting(), pipeline.Grid(JIGSAW, regions=REGIONS)
        assert (solver.solve(jigsaw).solution.text, solver.units) == (JIGSAW_SOLVED, 27)
        behind = pipeline.KernelSolver(0, solver).solve(pipeline.Grid("." * 16))
        assert (behind.status, solver.units) == ("multiple", 12)

    def test_can_search_arrays(self):
        puzzles, regions = (np.array([values_of(text)], np.uint8) for text in (JIGSAW, REGIONS))
        variant = pipeline.load_variant("9x9-jigsaw")
        found = pipeline.KernelSolver().search_batch(variant, puzzles, regions, 2)
        assert (found.counts.tolist(), found.decided.tolist()) == ([1], [True])
        assert (found.first.tolist(), found.second.any()) == ([values_of(JIGSAW_SOLVED)], False)

    def test_can_make_a_variant_from_another_s_units(self):
        units = pipeline.load_variant("9x9").units
        mine = pipeline.Variant("mine", 9, units)
        assert pipeline.solve(pipeline.Grid(NINE, mine)).solution.text == FINISHED
        assert pipeline.Variant.from_definition(mine.definition()) == mine

    def test_can_read_an_explanation_s_grades(self):
        grades = pipeline.explain(NINE).grades
        assert (grades.rating[0], grades.columns()["difficulty"][0].as_py()) == (1.2, "easy")
