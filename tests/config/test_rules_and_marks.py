"""Variant files with further rules, and with marks that all their puzzles have."""

import pytest

from pipeline import Grid, RequestError, Variant, load_variant
from pipeline.sudoku.marks import Cage, Thermo, White


@pytest.fixture
def defined(saved):
    return lambda text, size=6: load_variant(saved(f"size = {size}\n{text}", "mine.toml"))


def mark(kind, cells, more=""):
    return f'[[marks]]\ntype = "{kind}"\ncells = {cells}\n{more}\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('rules = ["thermo", "Anti-Knight"]', ("antiknight", "thermo")),
        ('rules = "little killer"', ("littlekiller",)),
        ('rules = ["miracle", "antiking"]', ("antiking", "antiknight", "nonconsecutive")),
        (mark("white", [0, 1]), ("somedots",)),
        ('rules = ["kropki"]\n' + mark("white", [0, 1]), ("kropki",)),
    ],
)
def test_rules_are_named_or_come_with_their_marks(defined, text, words):
    assert defined(text).words == words


def test_cells_are_named_or_numbered_over_the_whole_board(defined):
    marks = mark("cage", ["r1c2", 0], "value = 3") + mark("Thermo", ["R10C9", "r9c8"])
    variant = defined("grids = [[0, 0], [4, 3]]\n" + marks)
    assert variant.marks == (Cage((0, 1), 3), Thermo((89, 79)))
    assert Variant.from_definition(variant.definition()) == variant


def test_a_fixed_mark_binds_every_grid_and_is_not_its_own(defined):
    variant = defined(mark("white", [0, 1]), size=4)
    grid = Grid("13" + "." * 14, variant)
    assert [clash.unit for clash in grid.clashes()] == ["the white dot between r1c1 and r1c2"]
    assert grid.marks == Grid(grid.text, variant, marks=[White((1, 0))]).marks == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rules = ["antinight"]', "no rule 'antinight'. Did you mean antiknight?"),
        ('rules = ["fog"]', "The rules are killer, "),
        ('rules = ["diagonal"]', "speaks of the grid"),
        ('rules = ["futoshiki"]', 'give "greater"'),
        ("rules = [3]", "`rules`"),
        (mark("thermometer", [0, 1]), "Did you mean thermo?"),
        (mark("thermo", ["r1c1", "r1c7"]), "Mark 1 has 'r1c7', which is no cell"),
        (mark("thermo", ["a1", "a2"]), "Mark 1 has 'a1'"),
        (mark("thermo", [0, 1.5]), "'1.5' among its cells"),
        (mark("thermo", [0, 2]), "has a gap after r1c1"),
        (mark("odd", [36]), "runs off the board"),
        (mark("sandwich", [0, 1, 2, 3, 4, 5]), "needs a value"),
        (mark("cage", [0, 1], "sum = 3"), "no key `marks[1].sum`"),
        (mark("renban", [0, 1]) + mark("renban", [1, 0]), "the renban line at r1c2 twice"),
        ("grids = [[0, 0], [4, 3]]\n" + mark("odd", ["r1c9"]), "no cell of the board"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_faulty_rule_or_mark_is_named(defined, text, cause):
    with pytest.raises(RequestError) as refusal:
        defined(text)
    assert ("mine.toml: " in str(refusal.value), cause in str(refusal.value)) == (True, True)


def test_a_rule_keeps_its_largest_size(defined):
    with pytest.raises(RequestError, match="killer runs up to 16x16"):
        defined(mark("cage", [0, 1]), size=20)
