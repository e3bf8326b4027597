"""Rows as pandas hands them over, and mappings that are no rows."""

import pandas as pd
import pytest

import pipeline
from pipeline import Grid, RequestError
from support.puzzles import MEDIUM, NINE


@pytest.fixture(scope="module")
def table():
    """Its cages have values, and its thermometers none."""
    return pipeline.generate("6x6-killer-thermo", 1, difficulty="easy", seed=1)


def test_a_data_frame_keeps_marks_with_and_without_values(table):
    assert pipeline.rate(table.to_pandas()) == pipeline.rate(table)


def test_what_pandas_calls_na_is_not_there(table):
    row = table.to_pandas().convert_dtypes().iloc[0].copy()
    row["regions"] = pd.NA
    assert Grid(row) == Grid(table.to_pylist()[0])


def test_a_value_that_is_not_whole_is_still_refused():
    cage = {"type": "cage", "cells": [0, 1], "value": 3.5}
    with pytest.raises(RequestError, match="Give whole numbers"):
        Grid({"puzzle": "." * 16, "marks": [cage]})


@pytest.mark.parametrize("name", ["variant", "regions"])
def test_text_that_was_read_as_a_number_is_refused(name):
    with pytest.raises(RequestError, match=f"`{name}` is not text"):
        Grid({"puzzle": NINE, name: 1.1e80})


def test_a_bad_row_is_named_by_its_number():
    with pytest.raises(RequestError, match=r"^Puzzle 2: "):
        pipeline.rate([{"puzzle": NINE}, {"puzzle": "12"}])


def test_puzzles_may_be_the_keys_of_a_mapping():
    assert pipeline.rate(dict.fromkeys([NINE, MEDIUM, NINE])) == pipeline.rate([NINE, MEDIUM])
