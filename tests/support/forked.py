"""The command in a process of its own, forked from one that has already loaded the libraries.

Starting Python and loading Arrow would otherwise be most of the suite's time.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "pytest",  # Each child imports `support`, and so this.
        *(
            "pandas",
            "pyarrow.dataset",
            "fontTools.subset",
            "pipeline.cli",
            "pipeline.drawing.report.html",
        ),
        *(
            "pipeline.drawing.volume",
            "pipeline.execution.fleet.executor",
            "pipeline.library.generating",
            "pipeline.library.functions",
            "pipeline.publishing.printing",
        ),
    ]
)


def _serve(arguments, cwd, environment, streams):
    from pipeline.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), streams, strict=True)):
        os.dup2(os.open(path, os.O_RDWR), number)
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False)
        setattr(sys, name, stream)
    sys.argv = ["pipeline", *arguments]
    main(prog_name="pipeline")


def run_forked(arguments, timeout, cwd=".", input=""):
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "error")]
        for path, text in zip(streams, (input, "", ""), strict=True):
            path.write_text(text, "utf-8")
        place = Path(cwd).resolve(), dict(os.environ)
        process = _CONTEXT.Process(target=_serve, args=(arguments, *place, streams))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        output = (path.read_text("utf-8") for path in streams[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, *output)
