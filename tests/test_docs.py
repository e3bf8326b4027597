"""The manual's examples work, a page's in order, in an empty folder."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support import ROOT
from support.fleet import RealFleet

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture
def shell(tmp_path):
    """Runs a script with `pipeline` on its path."""
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    program = tmp_path / "bin" / "pipeline"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\nfrom pipeline.cli import main\nmain()\n")
    program.chmod(0o755)

    def run(script, **variables):
        environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}", **variables}
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr
        return done.stdout

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_a_page_s_examples_run(page, shell, tmp_path):
    examples = EXAMPLE.findall(page.read_text())
    script, python = (
        "".join(code for kind, code in examples if kind == k) for k in ("sh", "python")
    )
    if python:
        script += shlex.join([sys.executable, "-c", python])
    if page.name != "fleet.md":
        shell(script)
        return
    with RealFleet(tmp_path) as fleet:
        fleet.start_worker()
        assert "1 at a time" in shell(script, PIPELINE_BROKER=fleet.url)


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
