"""check, solve, rate and explain, as a user meets them."""

import signal
import subprocess
import sys

import pytest

from pipeline.sudoku.symbols import HEX
from support import COMMAND, FIXTURES, pipeline
from support.puzzles import (
    EXAMPLES,
    EXPERT,
    FINISHED,
    FOUR,
    JIGSAW,
    JIGSAW_SOLVED,
    MEDIUM,
    NINE,
    REGIONS,
    SIXTEEN,
    patterned,
    records,
    run,
    thinned,
)
from support.ways import WAYS

COMMANDS = ["check", "solve", "rate", "explain"]


@pytest.mark.parametrize("command", COMMANDS)
class TestEveryCommandThatReadsPuzzles:
    def test_gives_each_example_its_status_in_order(self, command):
        found = records(command, FIXTURES / "examples.csv", expect=1)
        assert [(r["line"], r["variant"], r["puzzle"], r["status"]) for r in found] == [
            (line, row["variant"], row["puzzle"], row["status"])
            for line, row in enumerate(EXAMPLES.values(), 2)
        ]
        assert all(("error" in record) == (record["status"] != "unique") for record in found)

    def test_names_the_file_and_line_of_a_bad_puzzle(self, command):
        shown = run(command, FIXTURES / "forms" / "one-short-line.txt", expect=1)
        assert "one-short-line.txt, line 2: invalid. The puzzle has 80 cells" in shown.stdout
        assert "3 puzzles: 2 unique, 1 invalid." in shown.stderr

    @pytest.mark.parametrize(
        "typed",
        [NINE, NINE.replace(".", "-"), "-" + NINE[1:], WAYS["rows"](NINE), WAYS["json"](NINE)],
    )
    def test_takes_a_typed_puzzle(self, command, typed):
        assert [record["puzzle"] for record in records(command, typed)] == [NINE]

    def test_takes_standard_input_in_any_encoding(self, command):
        piped = f"{NINE}\r\n{FOUR}\r\n".encode("utf-16")
        assert [r["puzzle"] for r in records(command, "-", input=piped)] == [NINE, FOUR]

    def test_refuses_unknown_options_before_any_work(self, command):
        assert "9x9-diagonal" in run(command, NINE, "--variant", "9x9-diagnal", expect=2).stderr
        assert "letters" in run(command, NINE, "--symbols", "leters", expect=2).stderr


class TestCheck:
    def test_a_finished_grid_with_a_repeat_has_each_unit_and_cell_named(self):
        shown = run("check", EXAMPLES["finished-with-repeat"]["puzzle"], expect=1).stdout
        assert "row 2 has 8 at r2c1 and r2c8" in shown
        assert "column 1 has 8 at r1c1 and r2c1" in shown
        assert "box 1 has 8 at r1c1 and r2c1" in shown

    @pytest.mark.parametrize(
        ("variant", "unit"), [("9x9-diagonal", "diagonal"), ("9x9-windoku", "window")]
    )
    def test_a_classic_solution_fails_under_further_rules(self, variant, unit):
        assert "breaks no rule" in run("check", FINISHED).stdout
        assert unit in run("check", FINISHED, "--variant", variant, expect=1).stdout

    def test_a_jigsaw_is_held_to_its_own_regions(self):
        run("check", f"{JIGSAW_SOLVED} {REGIONS}")
        assert "region 1 has" in run("check", f"{FINISHED} {REGIONS}", expect=1).stdout

    def test_clashes_are_named_in_the_users_symbols(self):
        clashing = HEX.spell("11" + SIXTEEN[2:], 16)
        assert "row 1 has 0 at r1c1 and r1c2" in run("check", clashing, expect=1).stdout


class TestSolve:
    def test_prints_the_known_solutions(self):
        found = records("solve", FIXTURES / "examples.csv", expect=1)
        assert [r["solution"] or "" for r in found] == [r["solution"] for r in EXAMPLES.values()]

    def test_answers_in_the_symbols_that_it_was_asked_in(self):
        solution = EXAMPLES["sixteen"]["solution"]
        assert run("solve", HEX.spell(SIXTEEN, 16)).stdout == HEX.spell(solution, 16) + "\n"

    def test_shows_two_solutions_where_there_are_several(self):
        (record,) = records("solve", EXAMPLES["ambiguous-small"]["puzzle"], expect=1)
        one, other = record["witnesses"]
        assert one != other
        assert [r["status"] for r in records("check", one, other)] == ["unique", "unique"]

    @pytest.mark.parametrize(
        ("variant", "count"), [("4x4", 288), ("4x4-diagonal", 48), ("6x6-diagonal", 8640)]
    )
    def test_counts_the_grids_of_a_variant(self, variant, count):
        empty = "." * int(variant[0]) ** 2
        shown = run("solve", empty, "--variant", variant, "--count-solutions", expect=1).stdout
        assert shown == f"{count}\n"

    def test_says_when_a_count_stopped_at_its_limit(self):
        arguments = "solve", "." * 81, "--count-solutions", "--limit", 500
        assert run(*arguments, expect=1).stdout == "at least 500\n"
        (record,) = records(*arguments, expect=1)
        assert (record["count"], record["count_exact"]) == (500, False)

    def test_says_why_a_count_stopped_below_its_limit(self):
        sparse = thinned(patterned(5, 5), 0.6, seed=1)
        done = run("solve", sparse, "--count-solutions", "--limit", 2000, expect=1)
        assert 1 < int(done.stdout.removeprefix("at least ")) < 2000
        assert "used up its budget" in done.stderr
        assert "A higher --limit" in done.stderr

    def test_ctrl_c_ends_a_count_that_would_take_years(self, saved):
        path = saved(f"{NINE}\n" * 2048 + "." * 81)  # The first batch shows that it has started.
        command = [*COMMAND, "solve", path, "--count-solutions", "--limit", str(10**15)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout.read(2 * 2048) == b"1\n" * 2048
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.3)
                process.send_signal(signal.SIGINT)
                assert process.wait(30) == 130
            finally:
                process.kill()

    def test_output_that_cannot_be_written_is_a_clear_error(self, saved):
        with saved("").open("rb") as read_only:
            done = subprocess.run(
                [*COMMAND, "solve", NINE], stdout=read_only, stderr=subprocess.PIPE
            )
        assert done.returncode == 3
        assert done.stderr.decode().startswith("Error: The output cannot be written")

    def test_ends_quietly_when_its_reader_has_had_enough(self, saved):
        command = [*COMMAND, "solve", saved(f"{NINE}\n" * 20_000)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            assert process.stdout.readline().decode().strip() == FINISHED
            process.stdout.close()
            assert process.stderr.read() == b""


class TestRateAndExplain:
    def test_a_puzzle_gets_the_same_grade_alone_and_among_others(self):
        (alone,) = records("rate", EXPERT)
        among = records("rate", NINE, FOUR, EXPERT, MEDIUM)[2]
        assert alone == among
        assert (alone["difficulty"], alone["rating_exact"]) == ("expert", True)

    def test_rate_prints_the_puzzle_first_so_that_its_output_reads_back(self):
        shown = run("rate", MEDIUM, EXPERT).stdout
        assert shown.split()[:3] == [MEDIUM, "1.5", "medium"]
        assert [r["puzzle"] for r in records("check", "-", input=shown)] == [MEDIUM, EXPERT]

    @pytest.mark.parametrize("typed", [EXPERT, f"{JIGSAW} {REGIONS}"])
    def test_the_steps_reach_the_solution_and_agree_with_the_rating(self, typed):
        (record,) = records("explain", typed)
        grid = list(record["puzzle"])
        for step in record["steps"]:
            assert step["reason"]
            for placed in step["placements"]:
                grid[(int(placed["cell"][1]) - 1) * 9 + int(placed["cell"][3]) - 1] = placed[
                    "symbol"
                ]
        assert "".join(grid) == record["solution"]
        assert (
            max(step["rating"] for step in record["steps"]) == records("rate", typed)[0]["rating"]
        )

    def test_explain_draws_the_grid_and_numbers_the_steps(self):
        shown = run("explain", FOUR).stdout
        assert ". . | 4 .\n. 4 | . 1\n----+----\n" in shown
        assert "  1. Place " in shown


def test_help_loads_nothing_heavy():
    code = (
        "import sys, pipeline.cli as cli\n"
        "cli.main(['--help'], standalone_mode=False)\n"
        "print(sorted({'numpy', 'pyarrow', 'pydantic', 'pysat'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("[]\n")
    assert "--count-solutions" in pipeline("solve", "--help").stdout
