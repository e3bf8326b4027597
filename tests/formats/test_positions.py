"""Games in progress keep their clues, placed digits and candidates apart."""

import json

import pytest

import pipeline
from support import SHARED
from support.puzzles import FINISHED, MEDIUM, NINE, clues_of, records, rows_of, run
from support.saves import OPEN, PLACED, STATE, framed, hodoku, mask, pencilled, sukaku
from support.ways import WAYS, joined, lists

NOTHING = "." * 81
LAST = OPEN[-1]
rows = WAYS["rows"]


def struck_from(cells, cell=LAST):
    """With the true candidate struck, and two wrong ones left."""
    wrong = "".join(sorted(set("123") - {FINISHED[cell]}))
    return [*cells[:cell], wrong, *cells[cell + 1 :]]


def notes(cells):
    return [cell if len(cell) > 1 else "" for cell in cells]


def opensudoku(cells, version):
    def fields(clue, held, note):
        if version == 1:
            middle = ["".join(f"{digit}," for digit in note) or "-"]
        else:
            middle = [mask(note), *[0] * max(0, version - 3)]
        return "|".join(map(str, [held.replace(".", "0"), *middle, int(clue == "."), ""]))

    data = "".join(map(fields, NINE, STATE, notes(cells)))
    game = f'<game data="version: {version}&#10;{data}"/>'
    return f'<opensudoku version="2"><folder>{game}</folder></opensudoku>'


def sudokuwiki(cells):
    def number(clue, held, cell):
        return mask(cell) + 18 if held == "." else int(held) + 9 * (clue == ".")

    digits = "0123456789abcdefghijklmnopqrstuvwxyz"
    return "S9B" + "".join(
        digits[n // 36] + digits[n % 36] for n in map(number, NINE, STATE, cells)
    )


def with_u(cells):
    return [cell if own == "." else f"u{cell}" for cell, own in zip(cells, PLACED, strict=True)]


def deleted(cells):
    pairs = ((n, d) for n in range(81) if STATE[n] == "." for d in "123456789" if d not in cells[n])
    return " ".join(f"{digit}{n // 9 + 1}{n % 9 + 1}" for n, digit in pairs)


SAVES = {
    "hodoku": lambda c: hodoku(struck=deleted(c)),
    "hodoku's library": lambda c: (
        "# X-Wing\n"
        + hodoku(struck=deleted(c)).replace(":0000:x:", ":0300-1:57:")[:-1]
        + "512 718::3\n"
    ),
    "hodoku in a table": lambda c: f"technique,position\nskyscraper,{hodoku(struck=deleted(c))}\n",
    "sdx": lambda c: joined(rows_of(with_u(c)), " "),
    "simple sudoku": lambda c: "\n\n".join(
        [*map(WAYS["boxes framed"], (NINE, STATE)), framed(c, "*" + "-" * 70 + "*")]
    ),
    "a line and its candidates": lambda c: f"{NINE}\n\nAfter singles:\n{framed(c)}",
    "sadman": lambda c: (
        f"[Puzzle]\n{rows(NINE)}[State]\n{rows(STATE)}[PencilMarks]\n"
        + joined(rows_of(notes(c)), ",")
        + "[Colours]\n"
        + "0,0,0,0,0,0,0,0,0\n" * 9
    ),
    **{f"opensudoku {v}": lambda c, v=v: opensudoku(c, v) for v in (1, 3, 4, 5)},
    "sudokuwiki": sudokuwiki,
    "json": lambda c: json.dumps(
        {"puzzle": NINE, "state": lists(STATE), "candidates": [list(map(int, n)) for n in notes(c)]}
    ),
}
# These cannot tell a placed digit from a clue.
PENCILLED = {
    "framed": framed,
    "as hodoku draws it": lambda c: framed(
        c, "." + "-" * 25 + "." + "-" * 25 + ".", end="'---'---'"
    ),
    "flagged on a forum": lambda c: framed([f"*{x}" if len(x) == 2 else x for x in c], bar=":"),
    "under the columns' names": lambda c: f"  1 2 3   4 5 6   7 8 9\n{joined(rows_of(c), ' ')}",
    "in bands": lambda c: framed(c, "", ""),
    "in a spreadsheet": lambda c: joined(rows_of(c), ","),
    "729 with dots": sukaku,
    "729 with zeros and a rating": lambda c: sukaku(c, "0") + " ED=2.3/1.2/1.2",
    "729 in json": lambda c: json.dumps({"puzzle": sukaku(c)}),
    "lists in json": lambda c: json.dumps(rows_of([list(map(int, cell)) for cell in c])),
    "a word for each cell": " ".join,
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
class TestASavedGame:
    def test_keeps_clues_placed_digits_and_candidates_apart(self, save, saved):
        (found,) = records("solve", saved(save(pencilled(STATE))))
        assert (found["puzzle"], found["placed"], found["solution"]) == (NINE, PLACED, FINISHED)
        assert found["candidates"] == notes(pencilled(STATE))

    def test_has_no_solution_once_a_true_candidate_is_struck(self, save, saved):
        (found,) = records("solve", saved(save(struck_from(pencilled(STATE)))), expect=1)
        assert (found["puzzle"], found["status"], found["solution"]) == (NINE, "none", None)
        assert f"{FINISHED[LAST]} at r9c9 is struck" in found["error"]


@pytest.mark.parametrize("form", PENCILLED.values(), ids=PENCILLED)
class TestCandidatesAlone:
    def test_have_their_single_digits_for_clues(self, form, saved):
        found = records("check", saved(f"{form(pencilled(NINE))}\n".lstrip("\n") * 2))
        assert [(f["puzzle"], f["candidates"]) for f in found] == [
            (NINE, notes(pencilled(NINE)))
        ] * 2

    def test_have_no_solution_without_a_true_one(self, form, saved):
        (found,) = records("check", saved(form(struck_from(pencilled(NINE)))), expect=1)
        assert found["status"] == "none"


class TestPlacedDigitsAlone:
    @pytest.mark.parametrize(
        "text",
        [
            hodoku(),
            hodoku().split(":")[3],
            f"#AAnn\n[Puzzle]\n{rows(NINE)}\n[state]\n{WAYS['rows with spaced dashes'](STATE)}",
            json.dumps(
                {
                    "kind": ["http://ipuz.org/sudoku#1"],
                    "puzzle": lists(NINE),
                    "saved": lists(PLACED),
                }
            ),
        ],
    )
    def test_are_no_clues_and_no_second_puzzle(self, text, entries):
        assert [(clues_of(e), e.position.placed) for e in entries(text)] == [(NINE, PLACED)]

    def test_a_wrong_one_is_named(self):
        wrong = hodoku(placed=NOTHING[:LAST] + "4" + NOTHING[LAST + 1 :])
        assert "at r9c9 is not the 4 placed" in run("check", wrong, expect=1).stdout

    def test_a_few_notes_rule_nothing_out(self, saved):
        cells = struck_from([""] * 81)
        assert records("check", saved(opensudoku(cells, 5)))[0]["status"] == "unique"

    def test_a_state_of_another_puzzle_is_refused(self, read):
        assert "differs from the clue" in read(f"[Puzzle]\n{rows(NINE)}[State]\n{rows(MEDIUM)}")[0]


class TestWhenTheCluesAloneHaveSeveralSolutions:
    pairs = tuple("".join(sorted(digit + ("2" if digit == "1" else "1"))) for digit in FINISHED)

    def test_candidates_can_leave_one(self):
        (found,) = records("solve", sukaku([*FINISHED[:9], *self.pairs[9:]]))
        assert (found["clues"], found["solution"]) == (9, FINISHED)
        assert "clues alone have several" in found["note"]

    def test_or_can_be_counted(self):
        assert run("solve", "--count-solutions", sukaku(self.pairs), expect=1).stdout == "2\n"

    def test_or_can_leave_none(self):
        assert records("check", sukaku(["12"] * 81), expect=1)[0]["status"] == "none"

    @pytest.mark.parametrize("command", ["rate", "explain"])
    def test_no_grade_is_made_up(self, command):
        (found,) = records(command, sukaku([*FINISHED[:9], *self.pairs[9:]]), expect=1)
        assert (found["status"], "by its clues alone" in found["note"]) == ("multiple", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (hodoku(NINE[1:], PLACED[1:]), "HoDoKu line has 80 cells"),
        (hodoku(struck="12"), "strikes '12'"),
        (sukaku(pencilled(NINE))[1:], "728 places"),
        ("2" + sukaku(pencilled(NINE))[1:], "r1c1 has 2 out of place"),
        (framed(pencilled(NINE)).replace(" 5 ", "   ", 1), "has 8 cells"),
        (sudokuwiki(pencilled(STATE))[:-2], "SudokuWiki string is cut short"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_damaged_position_is_named_as_what_it_is(text, cause, read):
    (error,) = read(text)
    assert cause in error


def test_the_library_takes_the_clues_and_says_so():
    for take in (pipeline.Grid, lambda text: next(pipeline.read(text))):
        with pytest.warns(UserWarning, match="Only the clues"):
            assert take(hodoku()).text == NINE


def test_a_bank_gets_the_clues_once(saved, tmp_path):
    run("import", saved(SAVES["sadman"](pencilled(STATE))), "--out", tmp_path / "bank")
    assert run("export", tmp_path / "bank", "--format", "lines").stdout == f"{NINE}\n"


@pytest.mark.corpus
def test_every_published_position_reads_and_is_sound():
    path = SHARED / "data" / "technique-positions.csv"
    found = records("check", path)
    assert [each["line"] for each in found] == list(
        range(2, len(path.read_text().splitlines()) + 1)
    )
