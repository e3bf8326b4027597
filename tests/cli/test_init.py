"""Each starter works as it is, and so does each key that it shows behind a #."""

import json
import re
import shlex
from pathlib import Path

import pytest

from pipeline import load_variant
from pipeline.config.book import read_book
from pipeline.generation.plan import read_plan
from support import pipeline, sweep


@pytest.mark.parametrize("kind", sweep(["variant", "plan", "calendar"], ["variant"]))
def test_the_commands_that_it_offers_work(kind):
    said = json.loads(pipeline("init", kind, "--json").stdout)
    assert said["file"] == f"{kind}.toml"
    for command in said["next"]:
        pipeline(*shlex.split(command)[1:])
    assert list(Path("banks").glob("*/puzzles/*.parquet"))


@pytest.mark.parametrize(
    ("kind", "read"), [("book", read_book), ("plan", read_plan), ("variant", load_variant)]
)
def test_the_keys_behind_comments_are_real(kind, read):
    pipeline("init", kind, "--out", path := Path("mine.toml"))
    plain = read(path)
    path.write_text(re.sub(r"^# (?=\w+ = |\[)", "", path.read_text("utf-8"), flags=re.M), "utf-8")
    assert read(path) != plain


def test_a_file_that_is_there_is_kept():
    Path("book.toml").write_text("mine")
    assert "would overwrite book.toml" in pipeline("init", "book", expect=2).stderr
    assert Path("book.toml").read_text() == "mine"
