"""Each way of writing puzzles down reads as those puzzles, and as nothing else."""

import pytest

from pipeline.formats.reading import read_puzzles
from support import FIXTURES, sweep
from support.puzzles import (
    EIGHT,
    EXAMPLES,
    EXPERT,
    FINISHED,
    FORMS,
    FOUR,
    HARDER,
    MEDIUM,
    NINE,
    SIX,
    SIXTEEN,
    TEN,
    clues_of,
    patterned,
    records,
    rows_of,
    thinned,
)
from support.ways import WAYS

LARGEST = thinned(patterned(5, 5), 0.5, seed=1)
TWELVE = thinned(patterned(4, 3), 0.5, seed=2)
FULL_SIXTEEN = EXAMPLES["sixteen"]["solution"]
# MEDIUM has an empty row in its middle, and the first of these has an empty column too.
CROSS = "".join("." if n % 9 == 4 else symbol for n, symbol in enumerate(MEDIUM))
EMPTY_TOP, EMPTY_BOTTOM = "." * 9 + NINE[9:], NINE[:72] + "." * 9
EMPTY_LEFT = "".join("." + row[1:] for row in rows_of(NINE))
EMPTY_RIGHT = "".join(row[:8] + "." for row in rows_of(NINE))
NINES = [NINE, MEDIUM, EXPERT, CROSS, EMPTY_TOP, EMPTY_BOTTOM, EMPTY_LEFT, EMPTY_RIGHT, FINISHED]
EVERY_SIZE = [FOUR, SIX, EIGHT, *NINES, TEN, TWELVE, SIXTEEN, FULL_SIXTEEN, LARGEST]


class TestTheSampleFiles:
    @pytest.mark.parametrize("name", FORMS)
    def test_each_reads_as_expected(self, name):
        found = records("check", FIXTURES / "forms" / name, expect=int("error" in FORMS[name]))
        assert [each["puzzle"] for each in found if each["puzzle"]] == FORMS[name]["puzzles"]
        if "error" in FORMS[name]:
            (error,) = (each["error"] for each in found if "error" in each)
            assert FORMS[name]["error"] in error

    @pytest.mark.parametrize("name", [name for name in FORMS if "utf16" not in name])
    def test_each_reads_the_same_however_it_was_saved(self, name, tmp_path):
        text = (FIXTURES / "forms" / name).read_text("utf-8-sig")
        encodings = ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        # With no byte-order mark, UTF-16 and UTF-32 are known by their ASCII characters.
        unknowable = [e for e in (*encodings, "utf-32-be") if e[-3] == "-" and "\xa0" in text]
        for encoding in {*encodings, "utf-32-be"}.difference(unknowable):
            for end in ("\r\n", "\r"):
                (tmp_path / name).write_bytes(text.replace("\n", end).encode(encoding))
                puzzles = [clues_of(entry) for entry in read_puzzles([tmp_path / name])]
                assert list(filter(None, puzzles)) == FORMS[name]["puzzles"], (encoding, end)


@pytest.mark.parametrize("way", sweep(WAYS, [*WAYS][::4]))
class TestAWayOfWritingPuzzles:
    def test_reads_at_every_size(self, way, read):
        assert [read(WAYS[way](grid)) for grid in EVERY_SIZE] == [[grid] for grid in EVERY_SIZE]

    def test_reads_several_with_gaps_between(self, way, read):
        grids = [NINE, MEDIUM, EXPERT, HARDER] * 8
        assert read("\n".join(map(WAYS[way], grids))) == grids

    def test_reads_the_same_when_the_variant_is_given(self, way, read):
        assert read(WAYS[way](SIXTEEN), "16x16") == [SIXTEEN]
        assert read(WAYS[way](FOUR), "4x4") == [FOUR]
