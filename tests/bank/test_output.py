"""Output that is not a bank."""

import os
import subprocess
from pathlib import Path

import pytest

from pipeline import open_bank
from pipeline.exchange.exporting import Export, export
from support import COMMAND, FIXTURES

BANK = FIXTURES / "banks/format-1/generated"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["variants"],
        *(
            pytest.param(arguments, marks=pytest.mark.slow)
            for arguments in (
                ["stats", BANK],
                ["verify", BANK],
                ["generate", "--count", "1"],
                ["import", BANK, "--out", "joined"],
                ["print", BANK, "--out", "sheet.pdf"],
            )
        ),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_full_device_behind_the_output_is_a_clear_error(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 3
    assert done.stderr.endswith("No space left on device. Check where it is sent.\n")
    assert "Traceback" not in done.stderr


def test_an_export_is_synced_before_it_takes_its_name(monkeypatch):
    synced, out = [], Path("all.csv")
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file), out.exists())))
    export(Export(open_bank(BANK), out))
    assert any(os.path.samestat(file, out.stat()) and not named for file, named in synced)
