import shutil

import pytest

from support import FIXTURES, pipeline

COUNTS = {
    "4x4": 60,
    "6x6": 24,
    "9x9": 450,
    "9x9-diagonal": 24,
    "9x9-jigsaw": 24,
    "9x9-windoku": 24,
    "16x16": 3,
}


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """A publisher's folder: banks/, and the released books. Tests read it and write elsewhere."""
    folder = tmp_path_factory.mktemp("studio")
    shutil.copytree(FIXTURES / "books" / "0.1.0", folder / "configs" / "books")
    for name, count in COUNTS.items():
        options = "--count", count, "--seed", 1, "--pages", "none"
        options += ("--difficulty", "easy") if name == "4x4" else ()
        pipeline("generate", "--variant", name, *options, cwd=folder)
    return folder
