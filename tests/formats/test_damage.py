"""Good files, damaged as people damage them. No puzzle is lost or changed without a word."""

import json
import random
import re

import pytest

from pipeline.formats.reading import read_puzzles
from pipeline.library.functions import solve
from pipeline.solving.judging import judge
from support import sweep
from support.puzzles import EXPERT, HARDER, MEDIUM, NINE, rows_of
from support.saves import framed, hodoku, pencilled, sukaku
from support.ways import WAYS, lists

SOLVED = {puzzle: solve(puzzle).solution.text for puzzle in (NINE, MEDIUM, EXPERT, HARDER)}


def played(grid):
    cell = grid.index(".")
    return grid[:cell] + SOLVED[grid][cell] + grid[cell + 1 :]


# What comes first, and then how each puzzle is written.
LINES = {
    "lines": ("", lambda g: f"{g}\n"),
    "lines with solutions": ("", lambda g: f"7,{g},{SOLVED[g]}\n"),
    "a table": ("id,puzzle,solution\n", lambda g: f"7,{g},{SOLVED[g]}\n"),
    "a table with unknown names": ("end;start;by\n", lambda g: f"{SOLVED[g]};{g};me\n"),
    "json lines": ("", lambda g: json.dumps({"grid": SOLVED[g], "task": g}) + "\n"),
    "json lines with unknown names": ("", lambda g: json.dumps({"a": SOLVED[g], "b": g}) + "\n"),
    "hodoku": ("", lambda g: hodoku(g, "." * 81) + "\n"),
    "729": ("", lambda g: sukaku(pencilled(g, SOLVED[g])) + "\n"),
    "links": ("", lambda g: f"https://example.org/?s={g}&d=2\n"),
    "xml": ("<set>\n", lambda g: f'<item start="{g}" end="{SOLVED[g]}"/>\n'),
    "opensudoku": ("<opensudoku>\n", lambda g: f'<game data="{g}"/>\n'),
}
DRAWN = [
    *("rows", "rows with dashes", "rows under a title", "rows under a number", "rows of numbers"),
    *("rows double spaced", "rows with names", "boxes set apart", "boxes framed", "markdown"),
    *("boxes with spaces for blanks", "pasted with spaces", "pasted with tabs", "html", "cells"),
    *("cells with zeros", "cells from pandas", "javascript", "yaml", "json of rows"),
]
BLOCKS = {
    **{name: ("", lambda g, name=name: WAYS[name](g) + "\n") for name in DRAWN},
    "rows with nothing between": ("", WAYS["rows"]),
    "a sheet": ("", lambda g: WAYS["cells"](g) + ",,,,,,,,\n"),
    "records": (
        "",
        lambda g: json.dumps({"a": rows_of(SOLVED[g]), "b": rows_of(g)}, indent=1) + "\n",
    ),
    "candidates": ("", lambda g: framed(pencilled(g, SOLVED[g])) + "\n"),
    "sadman": ("", lambda g: f"[Puzzle]\n{WAYS['rows'](g)}[State]\n{WAYS['rows'](played(g))}"),
}
FORMS = LINES | BLOCKS
WITH_EMPTY_BLANKS = {
    *("markdown", "boxes with spaces for blanks", "pasted with spaces", "pasted with tabs"),
    *("html", "cells", "a sheet"),
}
ENDS = {"<set>\n": "</set>\n", "<opensudoku>\n": "</opensudoku>\n"}


def lost_line(text, chance):
    lines = text.splitlines(keepends=True)
    del lines[chance.randrange(len(lines))]
    return "".join(lines)


def doubled_line(text, chance):
    lines = text.splitlines(keepends=True)
    at = chance.randrange(len(lines))
    return "".join([*lines[: at + 1], *lines[at:]])


def stray_line(text, chance):
    lines = text.splitlines(keepends=True)
    lines.insert(chance.randrange(len(lines) + 1), chance.choice(["\n", "Page 2\n", "12\n"]))
    return "".join(lines)


def cut_line(text, chance):
    lines = text.splitlines(keepends=True)
    at = chance.randrange(len(lines))
    end = len(lines[at]) - 1
    lines[at] = lines[at][: chance.randint(end * 2 // 3, end)] + "\n"
    return "".join(lines)


def empty_cell(text, chance):
    """A whole field of a record, or one cell of a drawn grid."""
    has_candidates = "+---" in text and re.search(r"\d{4}", text)
    pattern = (
        r"[\d.]{81}" if re.search(r"[\d.]{81}", text) else r"\d+" if has_candidates else r"[\d.]"
    )
    cell = chance.choice(list(re.finditer(pattern, text)))
    return text[: cell.start()] + text[cell.end() :]


def judged(path):
    return [answer for answers in judge(read_puzzles([path])) for answer in answers]


def has_a_word(answer):
    return bool(answer.error or answer.note)


def check(form, chance, saved):
    head, write = FORMS[form]
    puzzles, at = chance.sample(list(SOLVED), 3), chance.randrange(3)
    damage = chance.choice([lost_line, doubled_line, stray_line, cut_line, empty_cell])
    blocks = list(map(write, puzzles))
    blocks[at] = damage(blocks[at], chance)
    text = head + "".join(blocks) + ENDS.get(head, "")
    answers = judged(saved(text))
    silent = [answer.puzzle.clues for answer in answers if not has_a_word(answer)]
    words = len(answers) - len(silent)
    # Where a blank is an empty space, a sound puzzle can lose a clue and be as well formed.
    thinner = [grid for grid in silent if grid not in puzzles and is_thinner(grid, puzzles[at])]
    may_be_thinner = damage in (empty_cell, cut_line) and form in WITH_EMPTY_BLANKS
    # A record that falls apart may give its solution too, but never instead.
    allowed = {*puzzles, *thinner * may_be_thinner, *(SOLVED[p] for p in puzzles if p in silent)}
    assert set(silent) <= allowed, text
    is_gone = form in LINES and (damage is lost_line or not re.search(r"[\d.]{9}", blocks[at]))
    missing = set(puzzles) - set(silent) - ({puzzles[at]} if is_gone or thinner else set())
    assert words or not missing, text


def is_thinner(grid, puzzle):
    return all(held in (".", clue) for held, clue in zip(grid, puzzle, strict=False))


@pytest.mark.parametrize("form", sweep(FORMS, [*FORMS][::4]))
class TestEachForm:
    def test_reads_without_a_word_while_it_is_whole(self, form, saved):
        head, write = FORMS[form]
        answers = judged(saved(head + "".join(map(write, SOLVED)) + ENDS.get(head, "")))
        assert [(a.puzzle.clues, a.error, a.note) for a in answers] == [
            (p, None, None) for p in SOLVED
        ]

    def test_loses_and_changes_no_puzzle_without_a_word(self, form, saved):
        chance = random.Random(form)
        for _ in range(25):
            check(form, chance, saved)

    @pytest.mark.slow
    def test_nor_in_many_more_trials(self, form, saved):
        chance = random.Random(f"more {form}")
        for _ in range(250):
            check(form, chance, saved)


RECORDS = {
    "json": lambda key, value: json.dumps({"puzzle": NINE, key: value}),
    "json, nested": lambda key, value: json.dumps({"meta": {key: value}, "start": lists(NINE)}),
    "csv": lambda key, value: f"puzzle;{key}\n{NINE};{json.dumps(value).strip(chr(34))}\n",
    "xml": lambda key, value: (
        f"<a><grid>{NINE}</grid><{key}>{json.dumps(value).strip(chr(34))}</{key}></a>"
    ),
}
RULE_KEYS = ["antiknight", "anti_king", "isDiagonal", "thermos", "cages", "kropki", "constraints"]
IDLE_KEYS = ["author", "number", "score", "solved_by", "diagonal_symmetry"]


@pytest.mark.parametrize("write", RECORDS.values(), ids=RECORDS)
class TestAnExtraKey:
    def test_that_states_a_rule_never_leaves_a_plain_puzzle_unremarked(self, write, saved):
        for key in RULE_KEYS:
            for value in (True, "yes", [[0, 1], [2, 3]], "r1c1 r1c2"):
                (answer,) = judged(saved(write(key, value)))
                assert has_a_word(answer) or answer.puzzle.variant.name != "9x9", (key, value)

    def test_that_states_none_changes_nothing(self, write, saved):
        off = [(key, value) for key in RULE_KEYS for value in (False, None, [], "", 0)]
        for key, value in off + [(key, value) for key in IDLE_KEYS for value in (12, "Ann", 2.5)]:
            (answer,) = judged(saved(write(key, value)))
            assert (answer.error, answer.note, answer.puzzle.clues) == (None, None, NINE), (
                key,
                value,
            )
