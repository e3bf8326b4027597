"""A technique's usual names work wherever a technique is named."""

import pytest

import pipeline
from pipeline.grading.lessons import teachable
from pipeline.grading.names import technique_named
from pipeline.sudoku.rules import RULES


@pytest.mark.parametrize("name", ["9x9", "16x16", "9x9-latin", "samurai", "-".join(RULES)])
def test_a_ladders_own_name_stands_for_that_technique_alone(name):
    variant = pipeline.load_variant(name)
    for technique in teachable(variant):
        assert technique_named(technique, variant) == technique
        assert technique_named(f" {technique.upper().replace('-', '_')} ", variant) == technique


@pytest.mark.parametrize("option", ["require", "hardest"])
@pytest.mark.parametrize(
    ("usual", "own"),
    [("Y-Wing", "xy-wing"), ("naked pairs", "naked-pair"), ("2-String Kite", "two-string-kite")],
)
def test_a_usual_name_generates_the_same_puzzles(option, usual, own):
    by_usual_name, by_own_name = (
        pipeline.generate("9x9", 2, seed=1, **{option: name}) for name in (usual, own)
    )
    assert by_usual_name == by_own_name


@pytest.mark.parametrize("option", ["require", "hardest"])
def test_generating_refuses_a_name_of_several_techniques_and_lists_them(option):
    with pytest.raises(pipeline.RequestError, match=r"several techniques.*pointing or claiming"):
        pipeline.generate("9x9", 1, **{option: "locked candidates"})
