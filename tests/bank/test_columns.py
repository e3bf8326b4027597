"""A bank that was written before one of the columns was added."""

import hashlib

import pyarrow.parquet as pq
import pytest

from pipeline import generate, open_bank
from pipeline.bank.schema import SCHEMA
from support import FIXTURES, pipeline
from support.rows import edit_manifest, rows_of


@pytest.fixture(params=["regions", "source"])
def lacking(request):
    """One column that a 9x9 never fills, and one that it may."""
    return request.param


@pytest.fixture
def bank(tmp_path, lacking):
    for count in (3, 6):
        generate("9x9", count, seed=1, out=tmp_path / "bank")

    def strip(manifest):
        for part in manifest["parts"]:
            path = tmp_path / "bank/puzzles" / part["file"]
            pq.write_table(pq.read_table(path).drop_columns(lacking), path)
            part["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()

    edit_manifest(tmp_path / "bank", strip)
    return tmp_path / "bank"


def schemas(bank):
    return {pq.read_schema(part) for part in bank.glob("puzzles/*")}


def test_it_reads_the_column_as_null_and_verifies(bank, lacking):
    table = open_bank(bank).table()
    assert (table.schema, table) == (SCHEMA, generate("9x9", 6, seed=1))
    assert open_bank(bank).table([lacking])[lacking].to_pylist() == [None] * 6
    pipeline("verify", bank)


def test_a_top_up_keeps_one_schema_and_every_row(bank):
    assert generate("9x9", 9, out=bank) == generate("9x9", 9, seed=1)
    assert len(schemas(bank)) == 1
    pipeline("verify", bank)


def test_an_import_gives_every_part_every_column(bank):
    pipeline("import", FIXTURES / "forms/quizzes.csv", "--out", bank)
    assert list(schemas(bank)) == [SCHEMA]
    assert [bool(row["source"]) for row in rows_of(bank)] == [False] * 6 + [True] * 3


def test_a_repaired_part_has_the_schema_of_the_others(bank):
    (bank / "puzzles/part-00001.parquet").unlink()
    pipeline("verify", bank, "--repair")
    assert len(schemas(bank)) == 1
    assert open_bank(bank).table() == generate("9x9", 6, seed=1)
