"""Grids as values."""

import copy
import itertools
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from pipeline import Grid, RequestError, holds_each_once, solve
from support.puzzles import (
    EXAMPLES,
    FINISHED,
    FOUR,
    JIGSAW,
    JIGSAW_SOLVED,
    MEDIUM,
    NINE,
    REGIONS,
    SIX,
    SIXTEEN,
    patterned,
    rows_of,
    shuffled,
    thinned,
    values_of,
)
from support.ways import WAYS, cells, letters, lists


class TestMakingAGrid:
    @pytest.mark.parametrize("text", [FOUR, SIX, NINE, SIXTEEN, FINISHED])
    def test_lists_strings_and_arrays_give_equal_grids(self, text):
        forms = [
            *(lists(text), lists(text, None), values_of(text), cells(text), rows_of(text)),
            *(np.array(lists(text)), np.array(values_of(text), np.uint8)),
            pd.DataFrame(lists(text, None)).to_numpy(),
            pd.DataFrame(lists(text)),
            *(text.replace(".", "0"), letters(text), str(Grid(text)), Grid(text)),
            *(WAYS[way](text) for way in ("rows of numbers", "boxes framed", "boxes with bars")),
        ]
        assert {Grid(form) for form in forms} == {Grid(text)}
        assert (Grid(text).text, Grid(text).rows()) == (text, lists(text))
        assert np.array(Grid(text)).tolist() == lists(text)

    @pytest.mark.parametrize(
        ("cells", "cause"),
        [
            (NINE[1:], "80 cells"),
            ([[1, 2, 3, 4]] * 3 + [[1]], "Row 4 has 1 cells"),
            ([5] + [0] * 15, "r1c1 holds 5"),
            ([0, -1] + [0] * 14, "r1c2 holds -1"),
            ([0, 1.5] + [0] * 14, "r1c2 holds 1.5"),
            ([True] * 16, "r1c1 holds True"),
            ("Z" + NINE[1:], "r1c1 holds 'Z'"),
            (7, "nested lists"),
            ([], "0 cells"),
            (np.zeros((4, 4, 4)), "r1c1 holds"),
        ],
    )
    def test_what_is_no_grid_is_refused_with_the_cause(self, cells, cause):
        with pytest.raises(RequestError, match=cause):
            Grid(cells)

    @pytest.mark.parametrize("way", WAYS)
    def test_every_text_that_the_commands_read_gives_its_grid(self, way):
        texts = [FOUR, SIX, NINE, SIXTEEN]
        assert [Grid(WAYS[way](text)).text for text in texts] == texts

    def test_a_text_may_state_its_rules(self):
        assert Grid(f"{JIGSAW} {REGIONS}") == Grid(JIGSAW, regions=REGIONS)
        assert Grid(f"{NINE} 9x9-diagonal") == Grid(NINE, "9x9-diagonal")

    @pytest.mark.parametrize("width", [1, 3, 16, 27, 36, 40, 64, 80])
    def test_a_text_may_be_wrapped_anywhere(self, width):
        assert Grid("\n".join(NINE[n : n + width] for n in range(0, 81, width))).text == NINE

    def test_a_text_of_several_puzzles_is_refused(self):
        with pytest.raises(RequestError, match="holds 2 puzzles"):
            Grid(f"{NINE}\n{MEDIUM}")

    def test_it_cannot_be_changed_from_inside_or_out(self):
        source = np.array(lists(NINE))
        grid = Grid(source)
        source[0, 0] = grid.rows()[0][0] = np.asarray(grid)[0, 0] = 9
        with pytest.raises(AttributeError):
            grid.values = ()
        with pytest.raises(TypeError):
            grid[0, 0] = 9
        assert grid == Grid(NINE)

    def test_equal_grids_have_the_same_clues_and_rules(self):
        assert Grid(NINE) != Grid(MEDIUM)
        assert Grid(NINE) != Grid(NINE, "9x9-diagonal")
        assert Grid(NINE) != NINE
        jigsaw = Grid(JIGSAW, regions=REGIONS)
        assert jigsaw == Grid(JIGSAW, regions=letters(REGIONS)) != Grid(JIGSAW)
        assert pickle.loads(pickle.dumps(jigsaw)) == copy.deepcopy(jigsaw) == eval(repr(jigsaw))


class TestThePartsOfAGrid:
    grid = Grid(EXAMPLES["finished"]["puzzle"])

    def test_rows_and_columns_count_from_zero(self):
        assert self.grid.row(1) == (2, 7, 1, 9, 6, 3, 4, 8, 5)
        assert self.grid.column(8) == (6, 5, 2, 8, 4, 1, 3, 9, 7)
        assert self.grid[1, 0] == 2

    def test_box_one_zero_is_the_top_middle_one(self):
        assert self.grid.box(1, 0) == (7, 4, 2, 9, 6, 3, 5, 8, 1)
        assert Grid(EXAMPLES["six"]["solution"]).box(1, 2) == (5, 3, 2, 6, 1, 4)

    def test_there_is_nothing_beyond_the_edges(self):
        for outside in (lambda g: g.row(9), lambda g: g.column(-1), lambda g: g.box(3, 0)):
            with pytest.raises(IndexError):
                outside(self.grid)

    @pytest.mark.parametrize(
        ("group", "holds"),
        [([2, 4, 1, 3], True), ([2, 2, 1, 3], False), ([0, 4, 1, 3], False), ([5, 4, 2, 3], False)],
    )
    def test_a_group_holds_each_symbol_once_or_not(self, group, holds):
        assert holds_each_once(group) is holds


class TestCheckingAGrid:
    def test_each_broken_unit_is_named_with_its_cells(self):
        clashes = Grid(EXAMPLES["finished-with-repeat"]["puzzle"]).clashes()
        assert [(clash.unit, clash.symbol, clash.cells) for clash in clashes] == [
            ("row 2", "8", ("r2c1", "r2c8")),
            ("column 1", "8", ("r1c1", "r2c1")),
            ("box 1", "8", ("r1c1", "r2c1")),
        ]

    def test_an_unfinished_grid_breaks_no_rule_but_is_not_solved(self):
        assert (Grid(NINE).clashes(), Grid(NINE).is_solved()) == ((), False)

    def test_a_solution_is_one_only_under_its_own_rules(self):
        assert Grid(FINISHED).is_solved()
        assert Grid(JIGSAW_SOLVED, regions=REGIONS).is_solved()
        assert not Grid(FINISHED, "9x9-diagonal").is_solved()
        assert not Grid(FINISHED, regions=REGIONS).is_solved()


class TestIsomorphs:
    @pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 5)])
    @pytest.mark.parametrize("blank_share", [0, 0.02, 0.6, 1])
    def test_a_shuffled_grid_is_one(self, width, height, blank_share):
        text = thinned(patterned(width, height), blank_share, seed=1)
        assert Grid(text).is_isomorph(Grid(shuffled(text, width, height, seed=2)))

    def test_different_finished_grids_are_not(self):
        sixteen = EXAMPLES["sixteen"]["solution"]
        assert Grid(sixteen).is_isomorph(Grid(shuffled(sixteen, 4, 4, seed=1)))
        assert not Grid(sixteen).is_isomorph(Grid(patterned(4, 4)))
        assert not Grid(FINISHED).is_isomorph(solve(MEDIUM).solution)
        assert not Grid(FINISHED).is_isomorph(Grid(sixteen))

    def test_the_288_small_grids_fall_into_the_two_known_classes(self):
        rows = ["".join(row) for row in itertools.permutations("1234")]
        halves = [a + b for a in rows for b in rows if set(a[:2]) == set(b[2:])]
        grids = [Grid(a + b) for a in halves for b in halves if all(
            len({*a[c::4], *b[c::4]}) == 4 for c in range(4)
        )]  # fmt: skip
        like_first = [grid for grid in grids if grid.is_isomorph(grids[0])]
        others = [grid for grid in grids if grid not in like_first]
        assert sorted([len(like_first), len(others)]) == [96, 192]
        assert all(grid.is_isomorph(others[0]) for grid in others)

    def test_it_agrees_with_trying_every_shuffle_of_small_puzzles(self):
        def key(text):
            return text.translate(
                dict(zip(map(ord, dict.fromkeys(text.replace(".", ""))), "abcd", strict=False))
            )

        orders = [p for p in itertools.permutations(range(4)) if p[0] // 2 == p[1] // 2]
        moves = [
            [4 * r + c for r in rows for c in columns] for rows in orders for columns in orders
        ]
        moves += [[cell % 4 * 4 + cell // 4 for cell in move] for move in moves]
        chance, answers = random.Random(1), set()
        for _ in range(300):
            count = chance.choice([2, 3, 4, 13, 14])
            one, other = (
                "".join(
                    s if n in kept else "." for n, s in enumerate(EXAMPLES["small"]["solution"])
                )
                for kept in [chance.sample(range(16), count) for _ in range(2)]
            )
            expected = key(other) in {key("".join(one[cell] for cell in move)) for move in moves}
            assert Grid(one).is_isomorph(Grid(other)) == expected, (one, other)
            answers.add(expected)
        assert answers == {True, False}

    def test_a_move_must_keep_the_variants_own_units(self):
        puzzle = EXAMPLES["six-diagonal"]["puzzle"]
        swapped = puzzle[6:12] + puzzle[:6] + puzzle[12:]
        assert Grid(puzzle).is_isomorph(Grid(swapped))
        assert not Grid(puzzle, "6x6-diagonal").is_isomorph(Grid(swapped, "6x6-diagonal"))
        assert Grid(puzzle, "6x6-diagonal").is_isomorph(Grid(puzzle[::-1], "6x6-diagonal"))
        assert not Grid(puzzle).is_isomorph(Grid(puzzle, "6x6-diagonal"))

    def test_a_jigsaws_regions_move_with_it(self):
        jigsaw = Grid(JIGSAW, regions=REGIONS)
        assert jigsaw.is_isomorph(Grid(JIGSAW[::-1], regions=REGIONS[::-1]))
        assert not jigsaw.is_isomorph(Grid(JIGSAW[::-1], regions=REGIONS))


class TestInANotebook:
    def drawn(self, grid, path):
        return ElementTree.fromstring(grid._repr_svg_()).findall(path)

    def test_each_clue_is_drawn_in_order(self):
        drawn = self.drawn(Grid(SIXTEEN), ".//{*}text")
        assert "".join(text.text for text in drawn) == SIXTEEN.replace(".", "")

    def test_clashing_cells_are_red(self):
        grid = Grid("112" + "." * 13)
        assert len(self.drawn(grid, ".//{*}text")) == 3
        assert [t.text for t in self.drawn(grid, "{*}g[@color='#d22']//{*}text")] == ["1", "1"]

    def test_further_rules_and_regions_show(self):
        (shade,) = self.drawn(Grid(NINE, "9x9-diagonal"), ".//{*}path[@fill-opacity]")
        assert shade.get("d").count("M") == 17
        walls = [self.drawn(Grid(JIGSAW, regions=r), ".//{*}path")[-1] for r in (REGIONS, None)]
        assert walls[0].get("d") != walls[1].get("d")
