import json
from collections import Counter

import pytest

from pipeline.errors import RequestError
from pipeline.sudoku.catalog import variant_named, variant_names
from pipeline.sudoku.variant import Variant
from support import pipeline


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("12X12-4x3", "12x12"),
        (" 16x16-4X4-Diagonal ", "16x16-diagonal"),
        ("12x12-3x4", "12x12-3x4"),
        ("6x6-2x3-composite", "6x6-composite"),
        ("9\N{MULTIPLICATION SIGN}9", "9x9"),
    ],
)
def test_a_name_is_stored_in_its_shortest_spelling(typed, stored):
    assert variant_named(typed).name == stored


@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("7x7-latin", {}),
        ("14x14", {"box": 14}),
        ("9x9-windoku-diagonal", {"box": 9, "window": 4, "diagonal": 2}),
        ("16x16-windoku", {"box": 16, "window": 9}),
        ("6x6-composite", {"box": 6, "overlay": 6}),
        ("16x16-composite", {"box": 16, "overlay": 32}),
    ],
)
def test_a_variant_has_its_units(name, extra):
    variant = variant_named(name)
    lines = {"row": variant.size, "column": variant.size}
    assert Counter(unit.kind for unit in variant.units) == lines | extra


def test_boxes_are_width_by_height():
    assert variant_named("6x6").units_of_kind("box")[0].cells == (0, 1, 2, 6, 7, 8)


@pytest.mark.parametrize(
    ("name", "way_out"),
    [
        ("9x9-composite", "8x8-composite"),
        ("12x12-5x2", "12x12-6x2"),
        ("12x12-windoku", "9x9-windoku"),
        ("25x25-jigsaw", "5x5 to 16x16"),
        ("36x36", "4x4 to 25x25"),
        ("9x9-3x3-latin", "9x9-latin"),
    ],
)
def test_a_name_that_cannot_be_offers_one_that_can(name, way_out):
    with pytest.raises(RequestError, match=way_out):
        variant_named(name)


def test_every_variant_survives_the_manifest():
    for variant in map(variant_named, variant_names()):
        assert Variant.from_definition(json.loads(json.dumps(variant.definition()))) == variant


def test_the_list_gives_each_variant_s_bands():
    listed = {
        v["name"]: v["bands"] for v in json.loads(pipeline("variants", "--json").stdout)["variants"]
    }
    assert listed["4x4"] == ["easy"]
    assert listed["16x16"] == ["easy", "medium", "hard", "expert", "extreme"]
    assert {"15x15", "16x16-2x8-diagonal", "13x13-jigsaw-diagonal", "23x23-latin"} < set(listed)
    assert "6x6-composite-diagonal" not in listed
