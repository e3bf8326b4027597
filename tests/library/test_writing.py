"""`export` and `print_pages` do what their commands do."""

import inspect
from dataclasses import asdict
from pathlib import Path

import pytest

import pipeline
from pipeline.cli.commands.export import export_command
from pipeline.cli.commands.generate import generate_command
from pipeline.cli.commands.print import print_command
from pipeline.config.book import SectionFile
from pipeline.config.calendar import Day
from pipeline.config.options import AIMS, OPTIONS, RowOptions
from pipeline.config.plan import PlanFile
from pipeline.publishing.request import PrintOptions
from support.published import command, files_in, write_book


@pytest.fixture(autouse=True)
def bank():
    pipeline.generate("6x6", 18, seed=1, out="b", workers=1)
    return pipeline.open_bank("b")


def options_of(command):
    return {each.name for each in command.params if each.param_type_name == "option"} - {"as_json"}


def test_every_option_of_a_command_is_a_keyword_of_its_function():
    assert options_of(export_command) == {*inspect.signature(pipeline.export).parameters} - {
        "banks"
    }
    assert options_of(print_command) == {*PrintOptions.__annotations__, "out", "force"}


def test_an_option_of_generate_is_a_flag_a_key_and_a_keyword():
    assert options_of(generate_command) >= OPTIONS.keys() >= RowOptions.__annotations__.keys()
    assert PlanFile.model_fields.keys() >= OPTIONS.keys() - {"out"}
    assert SectionFile.model_fields.keys() & Day.model_fields.keys() >= AIMS.keys() > {"cage_size"}


def test_export_writes_what_the_command_writes(bank):
    words = "--format csv --difficulty easy,hard --rating 1.2-4.4 --split 50,50 --augment 1"
    summary = command(f"export b {words} --out sets")
    written = files_in("sets")
    choice = {"difficulty": ["easy", "hard"], "rating": (1.2, 4.4), "split": (50, 50)}
    done = pipeline.export(bank, out=Path("sets"), format="csv", augment=1, **choice)
    assert (asdict(done), files_in("sets")) == (summary, written)


def test_export_raises_once_it_has_written_too_few():
    with pytest.raises(pipeline.RunError, match="short of `count` by 2"):
        pipeline.export("b", count=20, out="all.txt")
    assert len(Path("all.txt").read_text().split()) == 18


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (
            "--difficulty easy,hard --count 4 --paper a5 --out x.pdf",
            {"difficulty": ["easy", "hard"], "count": 4, "paper": "a5", "out": "x.pdf"},
        ),
        (
            "--rating 1.2-2 --count 1 --width 50 --out x.svg",
            {"rating": (1.2, 2), "count": 1, "width": 50, "out": Path("x.svg")},
        ),
    ],
)
def test_print_pages_writes_what_the_command_writes(bank, words, options):
    summary = command(f"print b {words}")
    written = files_in()
    for file in Path().glob("x*"):
        file.unlink()
    assert (asdict(pipeline.print_pages(bank, **options)), files_in()) == (summary, written)


def test_print_pages_generates_a_book_s_puzzles():
    write_book(("All", {"variant": "4x4", "count": 2}))
    assert pipeline.print_pages("book.toml", out="book.pdf", large_print=True).puzzles == 2


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        ("export", {"count": 0}, "`count` is 0"),
        ("export", {"format": "cvs"}, "no format 'cvs'"),
        ("export", {"seed": 1}, "`augment`"),
        ("print_pages", {"count": 0}, "`count`: "),
        ("print_pages", {"per_page": 3}, "`per_page`: "),
        ("print_pages", {"pixels": 5}, "`pixels` is 5"),
        ("print_pages", {"design": "loud"}, "no design 'loud'"),
    ],
)
def test_a_wrong_value_is_refused_under_its_keyword(function, options, cause):
    with pytest.raises(pipeline.RequestError, match=cause):
        getattr(pipeline, function)("b", out="x.pdf" if "print" in function else "x.txt", **options)


def test_a_misspelt_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="dificulty"):
        pipeline.generate(dificulty="easy")
    with pytest.raises(TypeError, match="papr"):
        pipeline.print_pages("b", out="x.pdf", papr="a5")
