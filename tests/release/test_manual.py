"""A program that follows a release's manual keeps working."""

import json

import click
import pytest

import pipeline
from pipeline.cli import main
from support import FIXTURES, ROOT
from support import pipeline as run
from support.manual import run_examples
from support.puzzles import FINISHED, JIGSAW, JIGSAW_SOLVED, NINE, REGIONS

READING = "variant symbols json"
RUNNING = "workers broker wait log-format json"
PICTURES = "ladder out step grey pixels force"
BOOKS = (
    "out exclude order paper margins design per-page solutions-per-page large-print bold-clues "
    "tint symbols title font kdp printer stock language json"
)
FLAGS = {
    "init": "out json",
    "generate": "variant count difficulty rating require hardest effort like clues minimal pattern "
    f"cage-size symmetry patience seed out exclude pages distinct paper {RUNNING}",
    "run": RUNNING,
    "variants": "json",
    "check": READING,
    "solve": f"{READING} count-solutions limit",
    "rate": READING,
    "explain": f"{READING} {PICTURES} patterns",
    "hint": f"{READING} {PICTURES} technique all",
    "print": f"{BOOKS} difficulty rating effort count id lesson pixels width dpi rules no-rules",
    "cover": f"{BOOKS} spine artwork",
    "calendar": "out from days format width language exclude json",
    "export": "out format gzip difficulty rating effort count exclude symbols split steps augment "
    "seed json",
    "verify": f"repair variant seed {RUNNING}",
    "stats": "json",
    "import": f"variant symbols out pages nested distinct paper {RUNNING}",
    "worker": "broker workers config log-format",
    "status": "broker metrics json",
}

ANSWER = "line source status puzzle variant clues"
GRADE = "difficulty rating rating_exact hardest techniques effort"
SUMMARY = "bank variant seed requested matched added total bands without_page shortfalls"
# In an order in which the commands work.
JSON_KEYS = {
    "generate --count 3 --seed 1 --out bank": SUMMARY,
    "run plan.toml": "banks",
    "check mine.txt": ANSWER,
    "solve mine.txt --count-solutions": f"{ANSWER} solution count count_exact",
    "rate mine.txt": f"{ANSWER} {GRADE}",
    "explain mine.txt": f"{ANSWER} {GRADE} solution steps",
    "hint mine.txt": "status steps mistakes message solved",
    "print bank --out sheet.pdf": "files csv puzzles pages bands",
    "export bank --out rows.jsonl": "rows format files bands missing excluded repeats isomorphs "
    "card warnings",
    "stats bank": "variant count bands",
    "import mine.txt --out bank": "bank variant read added total left_out omissions",
    "verify bank --repair": "bank passed rows faults moved_aside regenerated taken_back redrawn "
    "lost",
}

NAMES = (
    "Grid holds_each_once Clash read solve Outcome Solver KernelSolver PlainSolver SatSolver rate "
    "explain Explanation Step hint Hint Mistake Pattern Link generate open_bank Bank load_variant "
    "Variant PipelineError RequestError RunError"
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", sorted(FIXTURES.glob("manuals/*/*")), ids=lambda page: f"{page.parent.name}-{page.name}"
)
def test_the_examples_still_run(page, tmp_path):
    run_examples(page, tmp_path)


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_accepted(command):
    options = main.get_command(click.Context(main), command).params
    accepted = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    assert {f"--{flag}" for flag in FLAGS[command].split()} <= accepted


def test_every_json_key_is_still_printed(saved):
    saved(NINE, "mine.txt")
    saved('[[bank]]\nvariant = "6x6"\ncount = 1\npages = "none"\n', "plan.toml")
    for command, keys in JSON_KEYS.items():
        printed = json.loads(run(*command.split(), "--json").stdout)
        assert set(keys.split()) <= printed.keys(), command


def test_status_still_prints_its_keys(steady_fleet):
    status = json.loads(run("status", "--broker", steady_fleet.url, "--json").stdout)
    assert {"broker", "engine", "protocol", "queue_depth", "puzzles_per_second"} <= status.keys()
    assert {"runs", "core_seconds_left"} <= status.keys()
    [worker] = status["workers"]
    assert {"name", "version", "engine", "protocol", "vector_level", "slots"} <= worker.keys()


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


class TestTheLibrary:
    def test_has_every_name(self):
        assert [name for name in NAMES.split() if not hasattr(pipeline, name)] == []

    def test_takes_the_keywords_of_grids_and_solvers(self):
        grid = pipeline.Grid(cells=JIGSAW, variant=None, regions=REGIONS, symbols=None, marks=None)
        assert (grid.size, grid.variant.name, grid.marks) == (9, "9x9-jigsaw", None)
        solver = pipeline.KernelSolver(budget=None, fallback=pipeline.SatSolver(budget=2_000_000))
        assert solver.solve(grid).solution.text == JIGSAW_SOLVED
        outcome = pipeline.solve(puzzle=pipeline.Grid(NINE), limit=2)
        assert (outcome.count, outcome.count_exact) == (1, True)
        assert [witness.text for witness in outcome.witnesses] == [FINISHED]

    def test_takes_the_keywords_of_reading_rating_and_explaining(self):
        [grid] = pipeline.read(source=NINE, variant="9x9", symbols=None)
        assert pipeline.rate(puzzles=[grid], variant=None)["rating"].to_pylist() == [1.2]
        told = pipeline.explain(puzzle=grid, ladder="explainer", symbols="standard")
        assert (told.solved, told.rating, told.exact, told.difficulty) == (True, 1.2, True, "easy")

    def test_takes_the_keywords_of_generating_and_of_banks(self):
        aims = {"difficulty": "easy", "symmetry": "mirror", "clues": "10-30", "rating": "-2.3"}
        table = pipeline.generate(variant="6x6", count=2, seed=1, out="bank", workers=1, **aims)
        bank = pipeline.open_bank(path="bank")
        assert (len(bank), bank.variant) == (2, pipeline.load_variant(name_or_path="6x6"))
        assert bank.table(columns=["id"]) == table.select(["id"])
        assert sum(map(len, bank.batches(columns=["id"]))) == 2
        assert bank.find(id_prefix=table["id"][0].as_py()[:8]) == table.to_pylist()[0]

    def test_takes_a_solver_of_your_own(self):
        class Counting(pipeline.Solver):
            def search(self, rules, values, limit):
                self.units = len(rules.units)
                return pipeline.PlainSolver().search(rules, values, limit)

        solver, jigsaw = Counting(), pipeline.Grid(JIGSAW, regions=REGIONS)
        assert (solver.solve(jigsaw).solution.text, solver.units) == (JIGSAW_SOLVED, 27)
        behind = pipeline.KernelSolver(0, solver).solve(pipeline.Grid("." * 16))
        assert (behind.status, solver.units) == ("multiple", 12)
