"""Files of the kinds that were once misread, and each kind saved a little differently."""

import json

import pytest

from support import FIXTURES
from support.puzzles import (
    EXPERT,
    FINISHED,
    JIGSAW,
    MEDIUM,
    NINE,
    REGIONS,
    clues_of,
    records,
    rows_of,
    run,
)
from support.saves import STATE
from support.ways import WAYS, cells, joined, lists, numbers

REPORTED = FIXTURES / "reported"
EXPECTED = json.loads((REPORTED / "expected.json").read_text())
REFUSED = {"killer-pointer-line.txt": "no form that is known", "sudokupad-json.json": "SudokuPad"}
ZEROS = NINE.replace(".", "0")
LETTERED = REGIONS.translate(str.maketrans("123456789", "ABCDEFGHI"))
FROM_ZERO = REGIONS.translate(str.maketrans("123456789", "012345678"))
rows = WAYS["rows"]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_reported_file_reads_as_expected(name):
    expected = EXPECTED[name]
    if name in REFUSED:
        *found, refusal = records("check", REPORTED / name, expect=1)
        assert REFUSED[name] in refusal["error"]
        assert [each["puzzle"] for each in found] == expected["puzzles"][:-1]
        return
    is_unsound = expected.get("status") == "none" or name == "json-extra-rules.json"
    found = records("check", REPORTED / name, expect=int(is_unsound))
    if "puzzles" in expected:
        assert [each["puzzle"] for each in found] == expected["puzzles"]
    for key in expected.keys() & {"variant", "regions", "status"}:
        assert {each[key] for each in found} == {expected[key]}
    assert not any("note" in each for each in found)


def ksudoku(graph='<graph order="9" type="sudoku" specific-type="Plain"/>', history=""):
    values = "".join("_" if s == "." else chr(97 + int(s)) for s in NINE)
    return (
        f"<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle>{graph}<values>{values}</values></puzzle>"
        f"<history>{history}</history></game></ksudoku>"
    )


def each_cell(make):
    return [make(n // 9, n % 9, v) for n, v in enumerate(sum(lists(NINE), []))]  # noqa: RUF017


SAME_PUZZLE = {
    "the solution under the likelier name": json.dumps({"board": FINISHED, "start": ZEROS}),
    "two grids without known names": json.dumps({"a": lists(FINISHED), "b": lists(NINE)}),
    "two grids in a list": json.dumps([[FINISHED, NINE]]),
    "swapped headers": f"puzzle,solution\n{FINISHED},{NINE}\n",
    "a table with the solution as its grid": f"grid;start\n{FINISHED};{NINE}\n",
    "a game beside its clues": json.dumps({"board": STATE, "initial": NINE}),
    "a game before its clues on a line": f"{STATE},{NINE},{FINISHED}\n",
    "a headed solution": f"Puzzle:\n{rows(NINE)}\nSolution:\n{rows(FINISHED)}",
    "a named solution on the next line": f"puzzle: {NINE}\nsolution: {FINISHED}\n",
    "rules that are all off": json.dumps({"grid": NINE, "antiking": False, "thermo": [], "x": 0}),
    "a frame of long dashes": WAYS["boxes framed"](NINE).replace("-", "\N{EM DASH}"),
    "a frame with help beside it": "".join(
        f"{line}   {side}\n"
        for line, side in zip(
            WAYS["boxes framed"](NINE).splitlines(),
            ["Time 01:20", "", "h - help", "2:15"] * 4,
            strict=False,
        )
    ),
    "sizes above rows that end in a comma": "9 9\n30\n" + joined(numbers(NINE), ",", after=","),
    "a size above rows that end in a tab": "9\n" + joined(numbers(NINE, "-1"), "\t", after="\t"),
    "a link with parameters round it": f"https://example.org/p?lang=en&s={ZEROS}&d=2#top\n",
    "a link with the solution first": f"see https://example.org/?a={FINISHED}&amp;b={NINE}\n",
    "a link with the puzzle in its path": f"https://example.org/play/{ZEROS}?utm=1\n",
    "a link without its scheme": f"example.org/play/?s={ZEROS}&d=2\n",
    "a puzzle before its source": f"{NINE} https://example.org/2020/12/25/the-daily-puzzle.html",
    "cells with values": json.dumps(each_cell(lambda r, c, v: {"digit": v or None, "notes": []})),
    "cells with places": json.dumps(each_cell(lambda r, c, v: {"x": c, "y": r, "value": v})[::-1]),
    "only the clues' cells": json.dumps(
        {
            "cells": [
                c for c in each_cell(lambda r, c, v: {"row": r + 1, "col": c + 1, "v": v}) if c["v"]
            ]
        }
    ),
    "cells that say which are clues": json.dumps(
        rows_of(
            [{"value": int(s), "isFixed": c != "."} for c, s in zip(NINE, FINISHED, strict=True)]
        )
    ),
    "cells with their boxes": json.dumps(
        each_cell(lambda r, c, v: {"value": v, "box": r // 3 * 3 + c // 3})
    ),
    "long numbers beside it": f"puzzle,time,score\n{NINE},1700000000000,0.12345678901234\n",
    "counts of rules": json.dumps({"grid": NINE, "constraints": 324, "type": "3x3", "cages": 0}),
    "a list under a grade": json.dumps({"difficulty": {"easy": [NINE]}}),
    "a title with its size": f"9x9 Sudoku\n{rows(NINE)}",
    "a program round it": f"int g[9][9] = {lists(NINE)};\nf() {{\n int i = 0;\n return 0;\n}}",
    "ksudoku": ksudoku(),
    "xml with attributes": f'<?xml version="1.0"?>\n<set><item level="2" start="{ZEROS}"/></set>',
    "xml with rows": f"<sudoku>{joined(cells(NINE), '', '<row>', '</row>')}</sudoku>",
    "xml with cells": "<sudoku>\n"
    + "".join(each_cell(lambda r, c, v: f'<cell row="{r}" col="{c}">{v}</cell>\n' * bool(v)))
    + "</sudoku>",
    "xml with cells in rows": "<board>"
    + joined(numbers(NINE), "</cell><cell>", "<row><cell>", "</cell></row>")
    + "</board>",
    "xml with character data": f"<a><puzzle><![CDATA[{NINE}]]></puzzle></a>",
    "a page with a table": "<html><script>a = [[1]]</script><table><tr><th>Puzzle<th>Answer"
    f"<tr><td>{NINE}<td>{FINISHED}</table></html>",
    "a page with breaks": f"<p>Today</p>\n<p>{joined(cells(NINE), after='<br>')}</p>",
    "an andoku line without a tag": f"{NINE}||\n",
}


@pytest.mark.parametrize("text", SAME_PUZZLE.values(), ids=SAME_PUZZLE)
def test_a_puzzle_reads_as_itself_and_nothing_else(text, entries):
    found = entries(text)
    assert [(clues_of(entry), entry.error, entry.note) for entry in found] == [(NINE, None, None)]
    assert found[0].puzzle.variant.name == "9x9"


@pytest.mark.parametrize("keys", [("number", "puzzle"), ("value", "data"), ("y", "x")])
def test_many_numbered_records_are_not_the_cells_of_a_grid(keys, read):
    assert (
        read(json.dumps([dict(zip(keys, (n, NINE), strict=True)) for n in range(16)]))
        == [NINE] * 16
    )


CLIQUES = "".join(
    f'<clique size="9">{" ".join(map(str, cells))}</clique>'
    for cells in (range(0, 81, 10), range(8, 73, 8))
)
X_GRAPH = f'<graph order="9" type="custom"><sudokugroups at="0" withblocks="1"/>{CLIQUES}</graph>'


class TestAStatedRule:
    @pytest.mark.parametrize(
        ("text", "variant"),
        [
            (f"{NINE}||H", "windoku"),
            (f"{JIGSAW}|{REGIONS}|x", "jigsaw-diagonal"),
            (json.dumps({"puzzle": NINE, "isDiagonal": True}), "diagonal"),
            (json.dumps({"anti_king": 1, "variant": "9x9", "grid": NINE}), "antiking"),
            (json.dumps({"puzzle": NINE, "knightsMove": "yes"}), "antiknight"),
            (json.dumps({"puzzle": NINE, "type": "Sudoku X"}), "diagonal"),
            (json.dumps({"puzzle": NINE, "rules": ["classic", "anti-king"]}), "antiking"),
            (json.dumps({"puzzle": NINE, "constraints": {"hyper": True, "x": False}}), "windoku"),
            (json.dumps({"puzzle": NINE, "options": {"nonConsecutive": True}}), "nonconsecutive"),
            (json.dumps({"antiknight": True, "puzzles": [NINE] * 800}), "antiknight"),
            (json.dumps({"diagonal": [NINE, MEDIUM]}), "diagonal"),
            (json.dumps({"puzzles": [NINE] * 800, "variant": "diagonal"}), "diagonal"),
            (json.dumps({"variant": "diagonal", "a": {"puzzles": [NINE] * 8000}}), "diagonal"),
            (f"puzzle,diagonal,antiking\n{NINE},TRUE,FALSE\n", "diagonal"),
            (f"start,end,windoku\n{NINE},{FINISHED},1\n", "windoku"),
            (f"Variant: diagonal\n{rows(NINE)}\n{rows(MEDIUM)}", "diagonal"),
            (f"puzzle: {NINE}\nantiknight: true\n", "antiknight"),
            (f"# type = hyper\n{NINE}\n{MEDIUM}\n", "windoku"),
            (f"{NINE} variant=diagonal", "diagonal"),
            (f"[Puzzle]\n{rows(NINE)}[Rules]\nanti-king\n", "antiking"),
            (f'<s><puzzle type="diagonal">{NINE}</puzzle></s>', "diagonal"),
            (f"<s><variant>windoku</variant>{f'<p>{NINE}</p>' * 800}</s>", "windoku"),
            (f"https://example.org/SudokuX.htm?bd={ZEROS}", "diagonal"),
            (f"https://example.org/?p={ZEROS}&antiknight=1", "antiknight"),
            (ksudoku(X_GRAPH), "diagonal"),
        ],
        ids=lambda value: value[:30],
    )
    def test_is_followed(self, text, variant, entries):
        assert {e.error or e.puzzle.variant.name for e in entries(text)} == {f"9x9-{variant}"}

    @pytest.mark.parametrize(
        ("text", "name"),
        [
            (f"{NINE}||P", "percent"),
            (f"{NINE}||Q", "tag Q"),
            (json.dumps({"puzzle": NINE, "thermo": [[0, 1, 2]]}), "`thermo`"),
            (json.dumps({"puzzle": NINE, "extraRegions": lists(FINISHED)}), "`extraRegions`"),
            (json.dumps({"puzzle": NINE, "disjoint_groups": True}), "`disjoint_groups`"),
            (json.dumps({"puzzle": NINE, "constraints": [{"type": "knot"}]}), "'knot'"),
            (json.dumps({"puzzle": NINE, "rules": {"magic": True}}), "`magic`"),
            (
                json.dumps({"puzzle": NINE, "rules": "No digit repeats a knight's move away."}),
                "knight",
            ),
            (json.dumps({"puzzle": NINE, "killer": True}), "cages"),
            (json.dumps({"puzzles": [NINE] * 8000, "variant": "diagonal"}), "`variant` follows"),
            (f"puzzle,arrows\n{NINE},r1c1 r1c2\n", "`arrows`"),
            (f"[Puzzle]\n{rows(NINE)}[Thermos]\nr1c1 r1c2\n", "`Thermos`"),
            (f"<s><puzzle>{NINE}</puzzle><sandwich row='1'>12</sandwich></s>", "`sandwich`"),
            (json.dumps(each_cell(lambda r, c, v: {"value": v, "cage": r})), "`cage`"),
            (ksudoku('<graph order="9" type="roxdoku" specific-type="Roxdoku"/>'), "Roxdoku"),
        ],
        ids=lambda value: value[-30:],
    )
    def test_or_is_refused_by_name(self, text, name, entries):
        assert name in entries(text)[-1].error

    def test_is_read_all_the_same_once_the_user_names_the_rules(self, read):
        assert read(f"{NINE}||P", "9x9") == [NINE]

    @pytest.mark.parametrize(
        ("text", "name"),
        [
            (f"Anti-knight Sudoku\n{rows(NINE)}", "anti knight"),
            (f"{rows(NINE)}\nBoth diagonals count too.\n", "diagonals"),
            (f"{NINE} windoku", "windoku"),
            (f"7,{NINE},X", "'X'"),
            (json.dumps({"puzzle": NINE, "title": "Killer 12"}), "killer"),
            (json.dumps({"puzzle": NINE, "shaded": [[0, 1], [4, 4]]}), "`shaded`"),
            (json.dumps({"puzzle": NINE, "toroidal": True}), "`toroidal`"),
            (json.dumps({"puzzle": NINE, "mask": [int(c == ".") for c in NINE]}), "`mask`"),
        ],
        ids=lambda value: value[-30:],
    )
    def test_that_may_be_none_draws_a_note(self, text, name, entries):
        (entry,) = entries(text)
        assert (clues_of(entry), entry.puzzle.variant.name) == (NINE, "9x9")
        assert name in entry.note

    def test_holds_for_its_own_puzzle_where_each_has_one(self, entries):
        for text in (
            f"puzzle: {NINE}\ntype: x\n\npuzzle: {MEDIUM}\ntype: classic\n\n"
            f"puzzle: {EXPERT}\ntype: hyper\n",
            f"type: x\n{NINE}\ntype: classic\n{MEDIUM}\ntype: hyper\n{EXPERT}\n",
        ):
            names = [entry.puzzle.variant.name for entry in entries(text)]
            assert names == ["9x9-diagonal", "9x9", "9x9-windoku"]


class TestAJigsawAsTwoGrids:
    @pytest.mark.parametrize("regions", [REGIONS, LETTERED, LETTERED.lower(), FROM_ZERO])
    @pytest.mark.parametrize("way", ["rows", "one line", "boxes framed", "rows with spaced dashes"])
    @pytest.mark.parametrize("order", [1, -1], ids=["clues first", "map first"])
    def test_is_one_puzzle(self, regions, way, order, entries):
        pair = [WAYS[way](JIGSAW), WAYS[way](regions)][::order]
        for text in ("\n".join(pair * 3), "".join(f"Next:\n{grid}" for grid in pair * 3)):
            assert [(clues_of(e), e.puzzle.regions) for e in entries(text)] == [
                (JIGSAW, REGIONS)
            ] * 3

    def test_may_be_two_lists_under_any_names(self, entries):
        for text in (
            json.dumps({"shapes": lists(REGIONS), "numbers": lists(JIGSAW)}),
            f"board = {lists(JIGSAW)}\nshapes = {lists(REGIONS)}\n",
        ):
            assert [(clues_of(e), e.puzzle.regions) for e in entries(text)] == [(JIGSAW, REGIONS)]

    def test_a_map_alone_is_called_one(self, read):
        assert "map of regions" in read(rows(REGIONS))[0]


class TestALineThatCouldBeAPuzzle:
    @pytest.mark.parametrize(
        ("line", "what"),
        [
            ("SumoCueV1=0J0=0J0=5J1", "SumoCue"),
            (".Cage~15~R1C1~R1C2", "Interactive Sudoku Solver"),
            (
                "https://www.sudokuwiki.org/killersudoku.htm?bd=L9B" + "1a2b" * 81,
                "SudokuWiki killer",
            ),
            ("https://example.org/?code=" + "aZ3-Qx9_Lm" * 6, "link to example.org"),
            ("TWFueSBoYW5kcyBtYWtlIGxpZ2h0IHdvcmsuMTIzNDU2Nzg5MA", "packed or encoded"),
            ("save " + "aGVsbG8gd29ybGQx" * 5, "no form that is known"),
            (
                "easy " + " ".join(NINE[n : n + 7] for n in range(0, 81, 7)) + " by the editor",
                "uneven",
            ),
            (joined(cells(NINE), " ", after=" <- fill me in").strip(), "other text beside them"),
        ],
        ids=lambda value: value[:20],
    )
    def test_gets_one_message_that_says_what_it_is(self, line, what, read):
        before, error, after = read(f"{MEDIUM}\n{line}\n{EXPERT}\n")
        assert (before, error[:3], after) == (MEDIUM, "2: ", EXPERT)
        assert what in error

    def test_is_read_between_json_records_and_tags(self, read):
        record = json.dumps({"puzzle": MEDIUM})
        assert read(f"{record}\n{NINE}\n{rows(EXPERT)}{record}") == [MEDIUM, NINE, EXPERT, MEDIUM]
        assert read(f"{WAYS['html'](MEDIUM)}<p>{NINE}</p>") == [MEDIUM, NINE]

    def test_is_read_in_the_text_of_xml_however_long(self, read):
        assert read(f"<set>\n{f'{NINE}{chr(10)}' * 2000}<by>Ann</by>{MEDIUM}</set>") == [
            *[NINE] * 2000,
            MEDIUM,
        ]

    def test_xml_without_one_is_called_unknown(self, saved):
        done = run("check", saved("<save><blob>x</blob></save>"), expect=2)
        assert "XML of a kind that is not known" in done.stderr


class TestAnEmptyPuzzleCell:
    @pytest.mark.parametrize("header", ["", "n,start,end\n", "Nr;Rätsel;Lösung\n"])
    @pytest.mark.parametrize("place", [0, 1, 2])
    def test_is_never_filled_from_the_solution(self, header, place, read):
        lines = [f"{n},{'' if n == place else NINE},{FINISHED}\n" for n in range(3)]
        found = read(header + "".join(lines).replace(",", ";" if ";" in header else ","))
        assert "is empty" in found.pop(place)
        assert found == [NINE, NINE]

    def test_nor_is_an_empty_key(self, read):
        assert "holds no puzzle" in read(json.dumps({"task": "", "grid": FINISHED}))[0]

    def test_finished_grids_are_still_read_for_checking(self, read):
        assert read(f"name,filled\n,{FINISHED}\nb,{FINISHED},\n") == [FINISHED] * 2


@pytest.mark.parametrize(
    "way", ["cells", "pasted with tabs", "pasted with spaces", "rows with dashes"]
)
def test_a_doubled_row_does_not_make_up_for_an_empty_one(way, read):
    lines = WAYS[way](MEDIUM).splitlines(keepends=True)
    (error,) = read("".join(lines[:2] + lines[1:]))
    assert "repeats the one above" in error or "make no grid" in error


class TestIpuzZones:
    def document(self, zones, puzzle=NINE, **fields):
        kind = ["http://ipuz.org/sudoku#1"]
        return json.dumps({"kind": kind, "puzzle": lists(puzzle), "zones": zones, **fields})

    @pytest.mark.parametrize("first", [0, 1])
    def test_count_from_0_or_from_1(self, first, entries):
        zones = [
            {"cells": [[n % 9 + first, n // 9 + first] for n in range(81) if REGIONS[n] == label]}
            for label in "123456789"
        ]
        assert entries(self.document(zones, JIGSAW, boxes=False))[0].puzzle.regions == REGIONS
        windows = [
            {"rect": [x + first, y + first, x + first + 2, y + first + 2]}
            for x in (1, 5)
            for y in (1, 5)
        ]
        (entry,) = entries(self.document(windows))
        assert (entry.puzzle.variant.name, entry.note) == ("9x9-windoku", None)

    def test_that_could_count_from_either_draw_a_note(self, entries):
        assert "could also be from 0" in entries(self.document([{"rect": [2, 2, 3, 2]}]))[0].note

    def test_that_are_short_still_forbid_repeats(self, saved):
        twins = [
            [n % 9 + 1, n // 9 + 1] for n in range(81) if FINISHED[n] == "9" and NINE[n] == "."
        ]
        (found,) = records("check", saved(self.document([{"cells": twins}])), expect=1)
        assert found["status"] == "none"

    def test_an_extension_that_names_a_rule_is_heeded(self, entries):
        (entry,) = entries(self.document([], **{"org.example:antiknight": True}))
        assert entry.puzzle.variant.name == "9x9-antiknight"
