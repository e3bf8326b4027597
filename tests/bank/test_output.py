"""Output that is not a bank."""

import subprocess
from pathlib import Path

import pytest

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
