"""Exports, and what other programs make of them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pipeline
from pipeline.formats.writing import EXPORT_FORMATS
from support import ROOT
from support.puzzles import run

FORMATS = [name for name in EXPORT_FORMATS if name not in ("json", "parquet", "npz", "sqlite")]
"""The formats that write a line for each puzzle."""
VARIANT_FILES = {path.stem: str(path) for path in ROOT.glob("configs/variants/*.toml")}

# Runs each Python block of each card, and prints what it loaded as lists of dictionaries.
_LOADER = """
import json, sys

def plain(found):
    if "sets" in found:
        return {name: rows.to_list() for name, rows in found["sets"].items()}
    rows = found["rows"]
    return rows.to_dicts() if "polars" in found else rows.to_dict("records")

loaded = {}
for folder, blocks in json.load(sys.stdin).items():
    for block in blocks:
        exec(block, found := {})
        loaded.setdefault(folder, {})[block.split()[1]] = plain(found)
json.dump(loaded, sys.stdout, default=lambda array: array.tolist())
"""


def rows_of(bank):
    return pipeline.open_bank(bank).table().to_pylist()


def exported_rows(*arguments, **expectation):
    text = run("export", *arguments, "--format", "jsonl", **expectation).stdout
    return [json.loads(line) for line in text.splitlines()]


def blocks_in(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", Path(page).read_text(), re.M | re.S)


def loaded_as_the_cards_say(folders, cache):
    """By folder, and then by library. Nothing is asked of the network."""
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(cache)}
    blocks = {str(folder): blocks_in(Path(folder, "README.md"), "python") for folder in folders}
    done = subprocess.run(
        [sys.executable, "-c", _LOADER],
        input=json.dumps(blocks),
        env={**os.environ, **offline, "HF_DATASETS_CACHE": str(cache)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)
