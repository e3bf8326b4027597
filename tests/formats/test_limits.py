"""Input that is no puzzle file, is past a limit, or has been mangled at random."""

import random

import pytest

from pipeline.errors import RequestError
from pipeline.text.decoding import MAX_FILE_BYTES
from support import FIXTURES, sweep
from support.examples import JSUDOKU, KILLER, SOLO_KILLER, board, board_rows, record
from support.puzzles import FOUR, JIGSAW, NINE, REGIONS, SIX, SIXTEEN, records, run
from support.ways import WAYS


class TestWhenAFileCannotBeRead:
    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            (b"", "No puzzle was found"),
            (b"Dear editor,\nhere they are.\n", "No puzzle was found"),
            (b"PK\x03\x04" + bytes(99), "workbook"),
            (b"%PDF-1.7\n", "formatted document"),
            (random.Random(1).randbytes(3000), "binary data"),
            (b"1" * 200_000, "longer than the limit of 65,536"),
            (b"[" * 100_000, "nested more than 32 deep"),
            (b'{"a":' * 5000 + b"1" + b"}" * 5000 + b"\n", "nested more than 32 deep"),
            (b'["a", ' + b"1" * 200_000, "longer than 65,536"),
            (b'<opensudoku><game data="' + b"1" * 200_000, "tag longer than the limit"),
        ],
        ids=lambda value: value if isinstance(value, str) else "",
    )
    def test_it_is_refused_with_its_name_and_the_cause(self, content, cause, saved):
        message = run("check", saved(content, "mine.txt"), expect=2).stderr
        assert "mine.txt" in message
        assert cause in message

    def test_a_file_past_the_size_limit_is_refused_unread(self, saved):
        path = saved(NINE)
        with path.open("r+b") as file:
            file.truncate(MAX_FILE_BYTES + 1)
        assert "larger than the limit" in run("solve", path, expect=2).stderr

    def test_a_missing_file_is_refused_before_any_other_is_solved(self, saved, tmp_path):
        done = run("solve", saved(NINE), tmp_path / "2026-12-25.txt", expect=2)
        assert (done.stdout, "There is no file" in done.stderr) == ("", True)

    def test_one_empty_file_among_several_does_not_stop_the_rest(self, saved):
        found = records("check", saved("", "a"), saved(NINE, "b"), expect=1)
        assert [record["status"] for record in found] == ["invalid", "unique"]

    def test_puzzles_before_an_endless_line_are_still_answered(self, saved):
        done = run("check", saved(f"{NINE}\n" + "1" * 70_000), expect=2)
        assert "line 1: unique" in done.stdout
        assert "Line 2" in done.stderr

    def test_xml_entities_are_never_expanded(self, saved):
        secret = saved(NINE, "secret")
        for definition in (f'"{NINE}"', f'SYSTEM "{secret.as_uri()}"'):
            xml = f'<!DOCTYPE o [<!ENTITY p {definition}>]><opensudoku><game data="&p;"/>'
            done = run("solve", saved(xml), expect=2)
            assert (done.stdout, "never expanded" in done.stderr) == ("", True)

    def test_text_from_a_file_cannot_drive_the_terminal(self, saved):
        path = saved(f"puzzle,id\n\x1b]0;owned\x07,1\n{NINE},2\n", "a\x1b[2Jb.csv")
        shown = run("check", path, expect=1).output
        assert "owned" in shown
        assert not {"\x1b", "\x07"} & set(shown)


SPLINTERS = [
    *(bytes([byte]) for byte in b"\"',\n[]{}():|\t 0x-<>\\#=;_\xff"),
    *(b"\n\n", b"<![", b"null", b"true", b"\\ud800", b"1e999", b"-1", b"{}", b"[]", b"9" * 5000),
    *(b'"rules":', b'"variant":"', b'"regions":', b'"symbols":"', "²٣ßİ".encode()),
]
SAMPLES = {
    "samples": [path.read_bytes() for path in sorted((FIXTURES / "forms").iterdir())],
    "ways": [way(grid).encode() for way in WAYS.values() for grid in (FOUR, SIX, NINE, SIXTEEN)],
    "solo": [b"2x3:b3_1a5d4c2b6_6b5c2d5a1_6b\n", b"5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_\n"],
    "jigsaw": [f"{JIGSAW} {REGIONS}\n".encode(), f"puzzle,regions\n{JIGSAW},{REGIONS}\n".encode()],
    "killer": [
        *(text.encode() for text in (SOLO_KILLER, JSUDOKU, record(KILLER))),
        b'puzzle,marks\n................,"[{""type"":""cage"",""cells"":[0,1],""value"":3}]"\n',
        b'{"kind": ["http://ipuz.org/sudoku#1"], "cages": [{"cells": [[1, 1], [2, 1]], "value": 3},'
        b'{"rect": [1, 2, 1, 3]}], "puzzle": [[0,0,0,0], [0,0,0,0], [0,0,0,0], [0,0,0,0]]}',
    ],
    "board": [
        "\n".join(gap.join(row) for row in board_rows(board(name), mark)).encode()
        for name in ("twodoku", "flower")
        for gap, mark in (("", "#"), (" ", " "), (",", ""))
    ],
    "ipuz": [
        b'{"kind": ["http://ipuz.org/sudoku#1"], "charset": "1234", "boxes": false, "empty": 0, '
        b'"puzzle": [[0, 0, 4, 0], [0, 4, 0, 1], [0, {"given": 1}, 0, 0], [0, 0, 1, 2]], '
        b'"zones": [{"rect": [1, 1, 2, 2]}, {"cells": [[1, 3], [2, 3], [1, 4], [2, 4]]}]}'
    ],
}


def mangled(samples, chance):
    data = bytearray(chance.choice(samples))
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        at, length = chance.randrange(len(data) + 1), chance.choice([1, 2, 10, 200])
        other = chance.choice(samples)
        replacement = chance.choice(
            [chance.choice(SPLINTERS), b"", other[chance.randrange(len(other)) :][:length]]
        )
        data[at : at + chance.choice([0, 1, length])] = replacement
    return bytes(data)


@pytest.mark.parametrize("kind", sweep(SAMPLES, [*SAMPLES][:1]))
def test_mangled_input_gives_whole_puzzles_or_clear_errors(kind, entries):
    chance, outcomes = random.Random(kind), set()
    for _ in range(500):
        data = mangled(SAMPLES[kind], chance)
        try:
            found = entries(data, chance.choice([None, None, None, "9x9", "4x4"]))
        except RequestError:
            continue
        for entry in found:
            outcomes.add(bool(entry.error))
            assert (entry.puzzle is None) == bool(entry.error), data
            if entry.puzzle:
                rules = entry.puzzle.rules
                cells = [entry.puzzle.clues[cell] for cell in rules.board.cells]
                assert "".join(rules.board.with_gaps(cells)) == entry.puzzle.clues, data
                assert set(cells) <= {".", *rules.symbols}, data
    assert outcomes == {True, False}
