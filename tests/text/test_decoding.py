"""Text reads the same however it was saved."""

import pytest

from pipeline.errors import RequestError
from pipeline.text.decoding import open_text, read_text
from support.puzzles import FOUR, NINE, SIXTEEN
from support.ways import WAYS

ENCODINGS = [
    *("utf-8", "utf-8-sig", "cp1252"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
]
HARDLY_ASCII = [NINE.replace(".", blank) for blank in "\N{BULLET}\N{EN DASH}\N{MIDDLE DOT}"]
TEXTS = [
    *(way(grid) for way in WAYS.values() for grid in (FOUR, NINE, SIXTEEN)),
    *(f"{title}\n{NINE}\n" for title in ("Rätsel", "É", "© 2026", "Судоку", "数独", "Ñandú ½")),
    *HARDLY_ASCII,
    f"{NINE}\n" * 2000 + "Café\n",
    WAYS["boxes drawn"](NINE) * 9,
]


def lines_of(path):
    with open_text(path) as text:
        return list(text.lines())


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_text_survives_each_documented_encoding(encoding, saved):
    for text in TEXTS:
        # With no byte-order mark, UTF-16 is known by its ASCII characters.
        is_unmarked = encoding.startswith("utf-16-") and text in HARDLY_ASCII
        if text.encode(encoding, "replace").decode(encoding) == text and not is_unmarked:
            assert lines_of(saved(text.encode(encoding))) == text.splitlines()


@pytest.mark.parametrize("odd", [b"\xe9", b"\x81", b"\xff\xfe\xfd"])
@pytest.mark.parametrize("count", [1, 30, 5000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_an_odd_byte_late_in_a_file_spoils_only_its_own_line(odd, count, encoding, saved):
    data = f"{NINE}\n".encode() * count + b"# "
    lines = lines_of(saved(data.decode().encode(encoding) + odd + "\n".encode(encoding)[-1:]))
    assert lines[:-1] == [NINE] * count


def test_an_odd_byte_past_the_start_of_a_file_leaves_its_other_accents_alone(saved):
    line = NINE.replace(".", "\N{MIDDLE DOT}")
    assert lines_of(saved(f"{line}\n".encode() * 3000 + b"caf\xe9\n"))[:-1] == [line] * 3000


def test_every_kind_of_line_end_parts_lines(saved):
    assert lines_of(saved("a\rb\r\nc\fd\u2028e\n\ufefff\x1a")) == list("abcdef")


class TestASmallTextFile:
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
    def test_reads_the_same_however_it_was_saved(self, encoding, saved):
        assert read_text(saved("Rätsel €\r\nb\rc\n".encode(encoding)), 99) == "Rätsel €\nb\nc\n"

    def test_is_refused_past_its_limit(self, saved):
        with pytest.raises(RequestError, match="limit of 9 bytes"):
            read_text(saved("0123456789"), 9)


@pytest.mark.parametrize(
    "line", ["no,AAAAABCCCAAADABCCCDDDDBBBCCDBBBBEEECDDD", "1..2", "an easy one"]
)
def test_a_long_start_in_ascii_does_not_spoil_the_utf_8_after_it(saved, line):
    text = f"{line}\n" * (300_000 // len(line)) + "Rätsel 数独…\n"
    assert read_text(saved(text.encode()), 1 << 20)[-20:] == text[-20:]
