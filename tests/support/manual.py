"""Running the examples of a page of the manual, as a reader would type them."""

import os
import re
import shlex
import shutil
import subprocess
import sys

from support import ROOT
from support.fleet import RealFleet

EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def shell_in(folder):
    """A function that runs a script in the folder, with `pipeline` on its path."""
    shutil.copytree(ROOT / "configs", folder / "configs")
    program = folder / "bin" / "pipeline"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\nfrom pipeline.cli import main\nmain()\n")
    program.chmod(0o755)

    def run(script, **variables):
        environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}", **variables}
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr
        return done.stdout

    return run


def run_examples(page, folder):
    shell = shell_in(folder)
    examples = EXAMPLE.findall(page.read_text())
    script, python = (
        "".join(code for kind, code in examples if kind == k) for k in ("sh", "python")
    )
    if python:
        script += shlex.join([sys.executable, "-c", python])
    if page.name != "fleet.md":
        shell(script)
        return
    with RealFleet(folder) as fleet:
        fleet.start_worker()
        assert "1 at a time" in shell(script, PIPELINE_BROKER=fleet.url)
