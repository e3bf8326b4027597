"""A bank that a release wrote stays whole, and its seed still gives its rows."""

import hashlib
import json
import shutil

import pyarrow.parquet as pq
import pytest

from pipeline import generate, open_bank
from support import FIXTURES, ROOT, pipeline
from support.rows import rows_of

RELEASED = sorted(FIXTURES.glob("banks/*/*"))


@pytest.fixture(params=RELEASED, ids=lambda path: f"{path.parent.name}-{path.name}")
def bank(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "bank")


def as_stored(table, rows):
    return table.select(list(rows[0])).to_pylist()


class TestAReleasedBank:
    def test_opens_whole(self, bank):
        rows = rows_of(bank)
        assert as_stored(open_bank(bank).table(), rows) == rows

    def test_verifies(self, bank):
        verdict = json.loads(pipeline("verify", bank, "--json").stdout)
        assert (verdict["rows"], verdict["faults"]) == (len(rows_of(bank)), [])

    def test_is_repaired_as_far_as_its_rows_have_recipes(self, bank):
        rows, part = rows_of(bank), bank / "puzzles/part-00000.parquet"
        first = pq.read_table(part).to_pylist()
        is_generated = first[0]["recipe"] is not None
        part.write_bytes(part.read_bytes()[:100])
        pipeline("verify", bank, "--repair", expect=0 if is_generated else 1)
        pipeline("verify", bank)
        expected = rows if is_generated else rows[len(first) :]
        assert as_stored(open_bank(bank).table(), rows) == expected

    def test_tops_up_on_one_schema(self, bank):
        rows = rows_of(bank)
        table = generate(open_bank(bank).variant, 12, out=bank)
        assert len(table) > len(rows)
        assert as_stored(table, rows)[: len(rows)] == rows
        assert len({pq.read_schema(part) for part in bank.glob("puzzles/*")}) == 1
        pipeline("verify", bank)


# Rows, with their ids, fingerprints and grades. If one changes, raise ENGINE_VERSION and pin anew.
SEEDS = [
    ("4x4", 20, {}, "7a6bca91b6a8"),
    ("6x6-composite", 9, {"symmetry": "mirror"}, "63ccb1642584"),
    ("7x7-latin", 6, {"difficulty": "hard,expert"}, "ef861bde470f"),
    ("9x9", 30, {"difficulty": "easy,medium,hard,expert,extreme"}, "8a213bb16075"),
    ("9x9", 4, {"require": "x-wing", "symmetry": "transpose"}, "809fa8f33287"),
    ("9x9", 4, {"rating": "8.5-"}, "29e06a415206"),
    ("9x9", 6, {"clues": "36-40", "difficulty": "medium"}, "d543e86f1444"),
    ("9x9", 3, {"minimal": True, "clues": "22-23"}, "38c396bdee19"),
    ("9x9", 2, {"pattern": ROOT / "configs/patterns/heart.txt"}, "fda5dd8fcdb8"),
    ("9x9-windoku-diagonal", 6, {"symmetry": "rotate90"}, "abf74af2006c"),
    ("8x8-jigsaw-diagonal", 6, {}, "cfbbe825266a"),
    ("12x12-jigsaw", 3, {}, "2d130cbf82b4"),
    ("16x16", 30, {}, "dd7d3ec9ca34"),
    ("20x20", 3, {}, "1c63a6aa9fe6"),
    (ROOT / "configs/variants/disjoint-groups.toml", 6, {}, "5bc5d9e90151"),
]
SEEDS_OF_FORMAT_2 = [
    ("killer", 9, {}, "32b30b961d5a"),
    (
        "6x6-killer",
        4,
        {"difficulty": "hard,expert", "symmetry": "mirror", "clues": "2-4"},
        "a66c09d77425",
    ),
    ("12x12-jigsaw-killer", 3, {}, "de68d5ca0ee4"),
    ("samurai", 6, {}, "840bc3551086"),
    ("twodoku-killer", 3, {"cage_size": "2-3"}, "ba7e71faea1e"),
    ("nonconsecutive", 3, {}, "8ebd791189e1"),
    ("kropki", 6, {}, "d891792d4a8c"),
    ("6x6-jigsaw-greater", 3, {}, "1c062a338ae9"),
    ("arrow-killer-renban-whispers", 3, {}, "b873a32df7ba"),
    ("twodoku-evenodd-palindrome-sandwich", 3, {}, "862f26f692c5"),
]


@pytest.mark.parametrize(
    ("model", "variant", "count", "options", "digest"),
    [("format-1/generated", *seed) for seed in SEEDS]
    + [("format-2/plain", *seed) for seed in SEEDS_OF_FORMAT_2],
)
def test_a_seed_gives_the_rows_that_this_engine_version_always_gave(
    model, variant, count, options, digest
):
    columns = pq.read_schema(FIXTURES / "banks" / model / "puzzles/part-00000.parquet").names
    rows = generate(variant, count, seed=1, **options).select(columns).to_pylist()
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:12] == digest
