"""The manual's examples work, a page's in order, in an empty folder."""

import re

import pytest

from support import ROOT
from support.manual import EXAMPLE, run_examples, shell_in

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def shell(tmp_path):
    return shell_in(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_a_page_s_examples_run(page, tmp_path):
    run_examples(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_links_and_files_exist(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    for path in re.findall(r"`((?:pipeline|workers|configs|tests)/[\w./-]*)`", text):
        assert (ROOT / path).exists()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ver", "verify"),
        ("generate --dif", "--difficulty"),
        ("generate --variant 9x9-w", "9x9-windoku"),
    ],
)
def test_bash_completes_commands_options_and_variants(shell, typed, offered):
    script = f"""eval "$(_PIPELINE_COMPLETE=bash_source pipeline)"
COMP_WORDS=(pipeline {typed}) COMP_CWORD={len(typed.split())}
_pipeline_completion pipeline
echo "${{COMPREPLY[@]}}" """
    assert offered in shell(script).split()


def test_help_loads_no_heavy_library(shell):
    loaded = shell("pipeline --help 2>&1", PYTHONPROFILEIMPORTTIME="1")
    assert "click" in loaded
    assert not re.search(r"\| +(numpy|pyarrow|celery|pydantic|rich)$", loaded, re.MULTILINE)
