"""A message names an option as the user would type it, wherever they are."""

import pytest

from pipeline import RequestError, generate
from support import pipeline

REFUSAL = "or for {}.".format


def test_a_command_names_a_flag():
    options = "--variant", "4x4-diagonal", "--count", 1, "--difficulty", "medium"
    assert REFUSAL("--symmetry none") in pipeline("generate", *options, expect=2).stderr


def test_a_function_names_a_keyword():
    with pytest.raises(RequestError, match=REFUSAL('`symmetry = "none"`')):
        generate("4x4-diagonal", difficulty="medium")


def test_a_plan_names_a_key(saved):
    plan = saved('[[bank]]\nvariant = "4x4-diagonal"\ncount = 1\ndifficulty = "medium"', "p.toml")
    assert REFUSAL('`symmetry = "none"`') in pipeline("run", plan, expect=2).stderr


def test_a_plan_leaves_a_user_s_own_dashes_alone(saved):
    plan = saved('[[bank]]\nvariant = "9x9"\ncount = 1\nsymmetry = "a --b"', "p.toml")
    assert "'a --b'" in pipeline("run", plan, expect=2).stderr


def test_a_note_from_another_thread_names_a_flag():
    shown = pipeline("check", ".4...3........1.....46..........2...", expect=1).stdout
    assert "try --variant 6x6-diagonal" in shown
