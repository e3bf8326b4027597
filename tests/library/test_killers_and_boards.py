"""Grids with cages, and grids on a board of several."""

import numpy as np
import pyarrow as pa
import pytest

import pipeline
from pipeline import Grid, KernelSolver, PlainSolver, RequestError, RunError, SatSolver
from support.examples import CAGES, KILLER, SOLO_KILLER, SOLO_NINE, board, cage, record

EMPTY = "." * 16


def transposed(grid):
    width = grid.variant.board.width
    marks = grid.marks and [
        cage(each["value"], *(c % width * width + c // width for c in each["cells"]))
        for each in grid.marks
    ]
    return Grid(np.array(grid).T, grid.variant, marks=marks)


def relabelled(grid):
    return Grid(grid.text.translate(str.maketrans("12", "21")), grid.variant, marks=grid.marks)


class TestAKiller:
    def test_is_the_same_however_it_is_made(self):
        same = [Grid(np.zeros((4, 4)), marks=CAGES[::-1]), Grid(SOLO_KILLER), Grid(KILLER)]
        same += [eval(repr(KILLER)), *pipeline.read(record(KILLER))]
        assert {*same} == {KILLER}
        assert (KILLER.variant.name, KILLER.marks, Grid(EMPTY).marks) == ("4x4-killer", CAGES, None)

    def test_differs_from_one_with_other_cages(self):
        other = Grid(KILLER, marks=CAGES[1:])
        assert (other != KILLER, hash(other) != hash(KILLER)) == (True, True)

    def test_shows_its_cages(self):
        assert "cage 8: r1c3 r1c4 r2c4" in str(KILLER)

    def test_a_clash_names_the_cage(self):
        wrong = relabelled(pipeline.solve(KILLER).solution)
        assert not wrong.is_solved()
        assert "the 4 cage at r2c1" in [clash.unit for clash in wrong.clashes()]

    @pytest.mark.parametrize(
        ("variant", "marks", "cause"),
        [
            ("4x4", CAGES, "add killer to its name"),
            ("4x4-killer", None, "without the cages"),
            (None, [cage(9, 0, 1)], "the 9 cage at r1c1, has an impossible sum"),
            (None, CAGES[0], "as a list"),
            (None, [(3, [0, 1])], "not of the form"),
        ],
    )
    @pytest.mark.parametrize("cells", [EMPTY, [0] * 16], ids=["text", "numbers"])
    def test_faulty_marks_are_refused(self, cells, variant, marks, cause):
        with pytest.raises(RequestError, match=cause):
            Grid(cells, variant, marks=marks)


class TestABoard:
    def test_has_rows_and_columns_across_all_its_grids(self):
        grid = board("gattai8")
        assert (len(grid.rows()), len(grid.row(20)), len(grid.column(32))) == (21, 33, 21)
        assert (grid.row(0)[9:12], grid[20, 32]) == ((0, 0, 0), grid.values[-1])
        assert grid.box(10, 6) == tuple(np.array(grid)[18:, 30:].flat)
        with pytest.raises(IndexError, match="gap"):
            grid.box(3, 0)

    @pytest.mark.parametrize("name", ["samurai", "butterfly", "sumo", "shogun"])
    def test_is_the_same_however_it_is_made(self, name):
        grid = board(name)
        same = [Grid(grid.text), Grid(str(grid)), Grid(np.array(grid), name), Grid(grid.values)]
        assert {*same, Grid(list(grid.text)), eval(repr(grid))} == {grid}

    def test_refuses_a_clue_in_a_gap_and_two_boards_at_once(self):
        with pytest.raises(RequestError, match="r1c10 holds '1', where the board has a gap"):
            Grid([1] * 441, "samurai")
        with pytest.raises(RequestError, match="2 puzzles"):
            Grid(f"{board('sumo').text}\n" * 2)


class TestIsomorphs:
    def test_cages_move_with_their_cells(self):
        killer = Grid(SOLO_NINE)
        assert killer.is_isomorph(transposed(killer))
        assert not killer.is_isomorph(Grid(killer, marks=killer.marks[1:]))

    def test_sums_must_agree(self):
        one, other = (Grid(EMPTY, marks=[cage(value, 0, 1)]) for value in (3, 4))
        assert not one.is_isomorph(other)
        assert one.is_isomorph(Grid(EMPTY, marks=[cage(3, 11, 15)]))
        assert not one.is_isomorph(Grid(EMPTY, marks=[cage(3, 1, 2)]))

    @pytest.mark.parametrize(("value", "expected"), [(5, False), (None, True)])
    def test_a_sum_forbids_renaming_symbols(self, value, expected):
        grid = Grid("1" + "." * 15, marks=[cage(value, 0, 1)])
        assert grid.is_isomorph(relabelled(grid)) is expected

    def test_a_board_can_be_turned_and_renamed(self):
        grid = board("samurai")
        assert grid.is_isomorph(relabelled(transposed(grid)))
        assert not grid.is_isomorph(pipeline.solve(grid).solution)


@pytest.mark.parametrize("kind", [KernelSolver, PlainSolver, SatSolver])
def test_every_solver_s_solution_keeps_the_cages_and_the_gaps(kind):
    loose = Grid(KILLER, marks=[*CAGES[:-1], cage(None, 0, 15), cage(10, 0, 1, 2, 3)])
    for puzzle in (KILLER, loose, board("windmill")):
        solution = kind().solve(puzzle).solution
        assert (solution.is_solved(), solution.rules) == (True, puzzle.rules)


def test_a_solver_that_overlooks_cages_is_found_out():
    class Careless(pipeline.Solver):
        def search(self, rules, values, limit):
            return PlainSolver().search(pipeline.load_variant("4x4"), values, limit)

    with pytest.raises(RunError, match=r"Careless gave a grid in which the \d cage"):
        Careless().solve(KILLER)


def test_a_table_with_marks_is_rated_as_its_grids_are():
    rated = pipeline.rate([KILLER, board("twodoku"), Grid(KILLER, marks=[])])
    assert rated["status"].to_pylist() == ["unique", "unique", "multiple"]
    assert rated["marks"].to_pylist() == [CAGES, None, []]
    assert pipeline.rate(rated) == rated
    as_text = pa.table({"puzzle": [EMPTY], "marks": [str(CAGES)]})
    assert pipeline.rate(as_text) == rated.slice(0, 1)
