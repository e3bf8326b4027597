import sys
from pathlib import Path

# `python -m` looks in the current folder first, where a user's workers.py would hide ours.
if not sys.flags.safe_path and Path(sys.path[0]).resolve() != Path(__file__).resolve().parents[1]:
    del sys.path[0]

from pipeline.cli import main

main(prog_name="pipeline")
