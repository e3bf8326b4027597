"""What the tests share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.forked import run_forked

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
SHARED = ROOT.parent / "shared"  # Only tests marked `corpus` may read it.
COMMAND = [sys.executable, "-m", "pipeline"]


def pipeline(*arguments, expect=0, **options):
    """Run the command as a user does; it must exit as expected and show no traceback."""
    words = list(map(str, arguments))
    if options.keys() <= {"cwd", "input"}:
        done = run_forked(words, 200, **options)
    else:
        done = subprocess.run(
            [*COMMAND, *words], capture_output=True, text=True, timeout=200, **options
        )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == expect, done.stdout + done.stderr
    return done


def modules_after(code):
    """The modules that a new Python holds after the code, and any words that the code prints."""
    command = [sys.executable, "-c", f"import sys\n{code}\nprint(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def sweep(cases, quick):
    """Parameters of which `make test` runs only the quick ones, and `make slow` the rest."""
    assert set(quick) <= set(cases)
    return [pytest.param(case, marks=[pytest.mark.slow] * (case not in quick)) for case in cases]


def peer(name, *arguments, input=None):
    program = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    assert program, f"Install {name}: these tests exchange puzzles with it."
    command = [program, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, text=True, timeout=60)
