"""What `import pipeline` offers."""

import pyarrow as pa
import pytest

import pipeline
from pipeline import Grid, RequestError
from support import FIXTURES, ROOT, modules_after
from support.puzzles import EXAMPLES, EXPERT, FINISHED, FORMS, FOUR, JIGSAW, MEDIUM, NINE, REGIONS

ASTERISK = ROOT / "configs" / "variants" / "asterisk.toml"


class TestThePublicNames:
    def test_each_is_there_and_documented(self):
        manual = (ROOT / "docs" / "library.md").read_text()
        for name in pipeline.__all__:
            assert getattr(pipeline, name).__doc__, name
            assert name in dir(pipeline)
            assert f"`{name}" in manual

    def test_any_other_is_an_attribute_error(self):
        assert not hasattr(pipeline, "solved")

    def test_a_grid_needs_neither_numpy_nor_arrow(self):
        loaded = modules_after(f"import pipeline; pipeline.Grid({NINE!r}).clashes()")
        assert not {"numpy", "pyarrow"} & loaded


class TestReading:
    def test_a_file_gives_grids(self):
        grids = pipeline.read(FIXTURES / "forms" / "framed.txt")
        assert list(grids) == [Grid(text) for text in FORMS["framed.txt"]["puzzles"]]

    def test_a_bad_puzzle_raises_with_its_place_when_it_is_reached(self):
        grids = pipeline.read(FIXTURES / "forms" / "one-short-line.txt")
        assert next(grids) == Grid(MEDIUM)
        with pytest.raises(RequestError, match="line 2: The puzzle has 80 cells"):
            next(grids)

    def test_a_doubtful_reading_warns(self):
        with pytest.warns(UserWarning, match="0-F"):
            next(pipeline.read(EXAMPLES["sixteen"]["puzzle"].replace("G", ".")))


class TestRating:
    def test_every_puzzle_gets_a_row_and_only_unique_ones_a_grade(self):
        table = pipeline.rate([MEDIUM, Grid(JIGSAW, regions=REGIONS), "." * 16, "11" + FOUR[2:]])
        assert table["status"].to_pylist() == ["unique", "unique", "multiple", "invalid"]
        assert table["variant"].to_pylist() == ["9x9", "9x9-jigsaw", "4x4", "4x4"]
        assert table["rating"].is_valid().to_pylist() == [True, True, False, False]
        assert (table["rating"][0].as_py(), table["difficulty"][0].as_py()) == (1.5, "medium")

    def test_one_puzzle_or_none_gives_the_same_columns(self):
        one, none = pipeline.rate(NINE), pipeline.rate([])
        assert (one["solution"].to_pylist(), len(none)) == ([FINISHED], 0)
        assert one.schema == none.schema

    @pytest.mark.parametrize("variant", ["6x6-jigsaw", "9x9-diagonal", ASTERISK])
    def test_a_generated_table_rates_as_it_was_stored(self, variant, tmp_path):
        table = pipeline.generate(variant, 6, difficulty="medium", seed=1, out=tmp_path, workers=1)
        bank = pipeline.open_bank(tmp_path)
        rated = pipeline.rate(table, bank.variant if variant == ASTERISK else None)
        assert isinstance(table, pa.Table)
        assert bank.table() == table
        assert rated.drop_columns("status") == table.select(rated.column_names[1:])

    def test_text_that_is_no_puzzle_raises_with_its_place_in_the_batch(self):
        with pytest.raises(RequestError, match="Puzzle 2: The puzzle has 80 cells"):
            pipeline.rate([NINE, NINE[1:]])


class TestExplaining:
    def test_the_hardest_step_gives_the_rating(self):
        steps = pipeline.explain(EXPERT).steps
        assert max(step.rating for step in steps) == pipeline.rate(EXPERT)["rating"][0].as_py()

    @pytest.mark.parametrize(
        ("name", "cause"),
        [
            ("one-clue", "several solutions"),
            ("dead-end", "no solution"),
            ("clashing-clues", "r1c2"),
        ],
    )
    def test_a_puzzle_that_is_not_sound_has_no_explanation(self, name, cause):
        with pytest.raises(RequestError, match=cause):
            pipeline.explain(EXAMPLES[name]["puzzle"])
