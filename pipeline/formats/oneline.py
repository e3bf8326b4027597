"""A puzzle on one line, among whatever else the line holds: an id, a rating, a solution."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from math import isqrt

from pipeline.errors import RequestError
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.jsudoku import find_jsudoku
from pipeline.formats.links.finding import find_links, find_short_link
from pipeline.formats.solo import find_solo_id
from pipeline.sudoku.board import GAP, MAX_SIDE, size_of
from pipeline.sudoku.spelling import BLANK_MARKS
from pipeline.sudoku.symbols import symbols_named
from pipeline.text.fields import separators_in

MARKS = re.escape(BLANK_MARKS)
# One cell, where cells are set apart: a number as programs print it, a letter or a blank.
LABEL = re.compile(rf"\d\d?(?:[.,]0+)?|-1|[^\W_]|([{MARKS}])\1?|", re.ASCII)
LONGEST_ROW = 30  # More cells than this make a whole puzzle, not a row with its margins.

_WORD = re.compile(r"""[^\s,;:|/"'`=()\[\]{}<>#]+""")
_WORD_WITH_GAPS = re.compile(r"""[^\s,;:|/"'`=()\[\]{}<>]+""")
_NOT_SMALL_CELL = re.compile(rf"[^\dxX{MARKS}]")
_NOT_CELL = re.compile(rf"[^\w{MARKS}]")
_BLANK = re.compile(rf"[0xX{MARKS}]")
_RULE = re.compile(r"[-_*+~\N{EN DASH}\N{EM DASH}]+|\.?(-{3,}[.+])+-*")
_ROUNDED = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?E\+?(?:1[2-9]|[2-9]\d|[12]\d\d)(?![\w.])", re.I)
_VARIANT = re.compile(r"\d\d?x\d\d?(?:-(?:\d\d?x\d\d?|[a-z]+\d?))+|custom-.+", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PRINTED = re.compile(
    r"(?<![\w.+-])(?:(?P<number>\d(?:\.\d+)?[eE]\+0[01])|NA|N/A|n/a|NaN|nan|null|NULL|None)(?![\w.])"
)
_FLOATS = re.compile(r"\s*+(?:\d\d?\.0++(?:\s++|$)){4,}")
_DRAWN = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(map(ord, "─━═┄┈╌"), "-"),
    **dict.fromkeys(map(ord, "│┃║┆┊╎¦"), "|"),
    **dict.fromkeys((0x201C, 0x201D, 0x201E), '"'),
    **dict.fromkeys((0x2018, 0x2019), "'"),
}


def plain(text: str) -> str:
    """Undo a word processor's work: wide digits, hard spaces, `…`, curly quotes, drawn frames."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_DRAWN)


def with_plain_numbers(text: str) -> str:
    """Cells as NumPy, pandas and R save them: 5.0e+00 for 5, and NA or NaN for a blank."""
    if _FLOATS.fullmatch(text):
        return re.sub(r"\.0+", "", text)
    return _PRINTED.sub(lambda cell: f"{float(cell[0]):g}" if cell["number"] else ".", text)


def find_on_line(text: str, line: int) -> list[Find]:
    """The puzzles that the line holds whole."""
    if links := find_links(text, line):
        return links
    if (":" in text or "#" in text) and (named := _find_named(text, line)):
        return [named]
    if GAP in text and (board := find_with_gaps(text, line)):
        return [board]
    words = _WORD.findall(text)
    if len(words) > 9:
        text = with_plain_numbers(text)
        words = _WORD.findall(text)
    if len(words) >= 4 and (spaced := _spaced_puzzle(text, words, line)):
        return [spaced]
    long = [word for word in words if len(word) >= 16 and looks_like_cells(word)]
    if long:
        return _among(long, words, line)
    if rounded := _ROUNDED.search(text):
        return [rounded_fault(rounded[0], line)]
    if fields := _fields_as_cells(text):
        return [Draft(line, fields)]
    if len(text) == 81 and re.fullmatch(r"[1-9 ]+", text) and words:
        return [Draft(line, text.replace(" ", "."))]
    return []


def _find_named(text: str, line: int) -> Find | None:
    """A form that starts by saying what it is."""
    return find_jsudoku(text, line) or find_solo_id(text, line)


def find_with_gaps(text: str, line: int) -> Draft | None:
    """A board of several grids, with # for each gap."""
    words = _WORD_WITH_GAPS.findall(text)
    if boards := list(filter(_has_gaps, words)):
        puzzle = next(filter(_BLANK.search, boards), boards[0])
        return _draft(line, puzzle, words[words.index(puzzle) + 1 :])
    labels = list(takewhile(lambda word: word == GAP or LABEL.fullmatch(word), words))
    is_spaced = len(labels) > MAX_SIDE and 1 < labels.count(GAP) < len(labels)
    return _draft(line, labels, words[len(labels) :]) if is_spaced else None


def _has_gaps(word: str) -> bool:
    """False for one whole grid with a # beside it, as before a remark."""
    pieces = word.split(GAP)
    cells, longest = "".join(pieces), max(map(len, pieces))
    is_one_grid = size_of(longest) and longest > 0.75 * len(cells)
    return len(word) > len(cells) > 21 and not is_one_grid and looks_like_cells(cells)


def find_remains(text: str, line: int) -> list[Find]:
    """A line that fits no form, yet is no title either: it must not vanish without a word."""
    if short := find_short_link(text, line):
        return [short]
    words = _WORD.findall(text)
    joined = "".join(words)
    if len(joined) <= LONGEST_ROW or _RULE.fullmatch(joined):
        return []
    if words == [text.strip()]:
        return [Draft(line, joined)]
    if len(_NOT_SMALL_CELL.findall(joined)) > len(joined) / 5 or not re.search("[1-9]", joined):
        return []
    side = size_of(len(joined))
    if side and all(len(word) % side == 0 for word in words):
        return [Draft(line, joined)]
    cause = f"The line has {len(joined)} cells in uneven groups. Give one symbol or blank for each."
    return [Unreadable(line, cause)]


def rounded_fault(number: str, line: int) -> Unreadable:
    return Unreadable(
        line,
        f"A spreadsheet turned the puzzle into a number, {number}, and its digits are lost. "
        "Format the column as text, then enter or import the puzzles again.",
    )


def looks_like_cells(word: str) -> bool:
    """Whether a long word was meant as a grid, even with a slip or two, and not as a name."""
    if _RULE.fullmatch(word):
        return False
    if len(_NOT_SMALL_CELL.findall(word)) <= (2 if len(word) > 32 else 1):
        return not _ROUNDED.fullmatch(word)
    if len(_NOT_CELL.findall(word)) > 2:
        return False
    if len(word) >= 90:
        return True
    letters = _BLANK.sub("", word)
    is_sparse = len(letters) <= 0.75 * len(word)
    if len(word) == 81 and is_sparse:
        return True
    in_one_case = letters.isalpha() and (letters.isupper() or letters.islower())
    return in_one_case and len(set(letters)) <= isqrt(len(word)) + is_sparse


def looks_like_regions(word: str, size: int) -> bool:
    """Whether neighbours mostly share a label, as in a map and never in a solution."""
    if not word.isalnum() or abs(len(word) - size * size) > size:
        return False
    if len(set(word[:size])) == len(set(word[::size])) == size:
        return False
    alike = sum(map(str.__eq__, word, word[1:])) + sum(map(str.__eq__, word, word[size:]))
    return alike >= len(word) / 2 and max(Counter(word).values()) < 2 * size


def _among(long: list[str], words: list[str], line: int) -> list[Find]:
    """Tell the puzzle from an id, which is shorter, and from its solution, which has no blanks."""
    if len(long) == 1:
        return [_draft(line, long[0], words[words.index(long[0]) + 1 :])]
    longest = max(map(len, long))
    long = [word for word in long if len(word) >= 0.6 * longest]
    size = isqrt(longest)
    puzzles = [word for word in long if _BLANK.search(word) and not _is_full(word, size)]
    whole = [word for word in puzzles if size_of(len(word))]
    chosen = [word for word in whole if len(word) == len(whole[-1])] or puzzles[:1] or long[:1]
    return [_draft(line, word, words[words.index(word) + 1 :]) for word in chosen]


def _is_full(word: str, size: int) -> bool:
    """Whether each 0 or X is a label like the others, as in a hexadecimal solution or a map."""
    return (
        word.isalnum()
        and len(set(word)) == size
        and word.count(word[0]) == size >= max(word.count(label) for label in "0xX")
    )


def _draft(line: int, labels: Sequence[str], tail: list[str]) -> Draft:
    """The clues with their regions, variant and symbols, where those follow them."""
    regions = rules = symbols = None
    for before, word in zip(("", *tail), tail[:4], strict=False):
        if before == "symbols":
            with suppress(RequestError):
                symbols = symbols_named(word)
        elif len(word) >= 16 and looks_like_regions(word, round(len(labels) ** 0.5)):
            regions = regions or word
        elif "-" in word and _VARIANT.fullmatch(word):
            rules = rules or word
    return Draft(line, labels, regions, rules, symbols)


def _spaced_puzzle(text: str, words: list[str], line: int) -> Draft | None:
    """Cells that are set apart one by one, or in groups of one length."""
    if len(words) > LONGEST_ROW:
        if fields := _fields_as_cells(text):
            return Draft(line, fields)
        runs = [list(run) for _, run in groupby(words, lambda word: bool(LABEL.fullmatch(word)))]
        labels = max(runs, key=lambda run: len(run) * bool(LABEL.fullmatch(run[0])))
        if len(labels) > LONGEST_ROW and LABEL.fullmatch(labels[0]):
            after = [word for run in runs[runs.index(labels) + 1 :] for word in run]
            if size_of(len(labels) - 1) and re.match(r"\s*\d+\s*[:)]", text):
                labels = labels[1:]
            return _draft(line, labels, after)
    groups = max((list(run) for _, run in groupby(words, len)), key=len)
    joined, side = "".join(groups), size_of(len(groups) * len(groups[0]))
    is_long = len(joined) > LONGEST_ROW and len(groups[0]) >= 3 and len(groups) >= 4
    if is_long and side and side % len(groups[0]) == 0 and looks_like_cells(joined):
        return Draft(line, joined)
    return None


def _fields_as_cells(text: str) -> list[str] | None:
    """A field for each cell, where an empty one is a blank."""
    # A script's rows may be parted by one separator, and their cells by another.
    for separator in separators_in(text):
        text = text.replace(separator, ",")
    fields = [field.strip(" \"'[]()") for field in text.split(",")]
    if not size_of(len(fields)) and not fields[-1]:
        fields.pop()
    is_whole = len(fields) > LONGEST_ROW and size_of(len(fields)) and any(fields[LONGEST_ROW:])
    return fields if is_whole and all(map(LABEL.fullmatch, fields)) else None


def find_in_field(text: str, line: int) -> Find | None:
    """The puzzle in a field or string that holds nothing else, perhaps in rows or brackets."""
    text = plain(text).strip(" \t\n'\"=")
    if _ROUNDED.fullmatch(text):
        return rounded_fault(text, line)
    if link := next(iter(find_links(text, line)), None) or find_short_link(text, line):
        return link
    if ":" in text and (named := _find_named(text, line)):
        return named
    text = re.sub(r"(?m)^[-| ]*+\+[-+| ]*+$", "", with_plain_numbers(text))
    if GAP in text and (board := _gaps_in_field(text, line)):
        return board
    if fields := _fields_as_cells(text):
        return Draft(line, fields)
    words = _WORD.findall(text)
    if len(words) >= 16 and all(map(LABEL.fullmatch, words)):
        return Draft(line, words)
    joined = "".join(words)
    return Draft(line, joined) if len(joined) >= 12 and looks_like_cells(joined) else None


def _gaps_in_field(text: str, line: int) -> Draft | None:
    words = _WORD_WITH_GAPS.findall(text)
    are_apart = all(len(word) <= 2 for word in words)
    return find_with_gaps((" " if are_apart else "").join(words), line)
