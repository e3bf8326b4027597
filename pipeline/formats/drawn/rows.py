"""One line of a drawn grid: a row of cells, a rule between boxes, or a gap."""

import re
from typing import Literal, NamedTuple

from pipeline.formats.oneline import LABEL, LONGEST_ROW, MARKS, with_plain_numbers
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE
from pipeline.sudoku.spelling import BLANKS
from pipeline.sudoku.symbols import HEX, LETTERS, STANDARD
from pipeline.text.fields import separators_in, split_fields

_LONGEST_LINE = 1200  # Characters: enough for 25 numbers at NumPy's full length.
_RULE = re.compile(r"(?=.*(?:--|==|__|\+|~~|- -))[-=+|*.:'~_\s]+|\s*\\(?:hline|\w+rule)\s*")
_ONLY_DASHES = re.compile(r"[-|\s]+|[_|\s]+")
_DRAWING = re.compile(rf"[^\w\s|{MARKS}]")
_MARK = re.compile(f"[{MARKS}]")
_CAPTION = re.compile(
    r"\s*(?:\d{4}[-.]\d\d[-.]\d\d|\d\d?[-.]\d\d?[-.]\d{4}|\d{1,7}\.|\d+\.\d+|- \d+ -)\s*"
)
_COLUMN_NAMES = re.compile(r"[|\s]*([A-Za-z])[01][|\s]+\1[12][|\s]+\1[23]")
_MARGIN = re.compile(r"^> ?|^\s*- (?=\[)|\s+(?:#|//) .*")
_BRACKETED_CELLS = re.compile(r"^\s*(?:\[[^][,]{1,3}\] ?){4,}$")
_SIZE = re.compile(r"\s*([12]\d) ?x ?\1\s*")
_NUMBER = re.compile(r"(?:[1-9]\d{0,3}|\d\d? \d\d?|0\d\d?|[A-Z])[,;\t ]*")
_WRAPPING = re.compile(r"(?i)^\s*(?:r|row ?)\d\d?[:,;\t ]|^\s*[\[({]+|[\])}]+[,;]?\s*$|\\\\.*$")


class Row(NamedTuple):
    """`written` rows spell their cells; `fields` rows set them apart with a separator."""

    line: int
    kind: Literal["written", "fields", "rule", "gap"]
    text: str
    cells: list[str]

    @property
    def has_cells(self) -> bool:
        return self.kind != "rule" and any(self.cells)

    @property
    def is_number(self) -> bool:
        """Whether it might be just a title, such as the number of the puzzle below it."""
        return bool(_NUMBER.fullmatch(self.text))


def as_row(text: str, line: int, size: int | None) -> Row | None:
    """None for a title or any other line that is no part of a grid."""
    if not text.strip(" "):
        return Row(line, "gap", text, [])
    if len(text) > _LONGEST_LINE:
        return None
    text = _WRAPPING.sub("", _BRACKETED_CELLS.sub(_with_bars, _MARGIN.sub("", text)))
    text = with_plain_numbers(text)
    if _SIZE.fullmatch(text):
        return None
    for separator in separators_in(text, also="&"):
        if text.count(separator) >= (1 if separator == "\t" else 3):
            fields = [field.strip(" \t\"'") for field in split_fields(text, separator)]
            if _are_fields_of_cells(fields):
                return Row(line, "fields", text, fields)
    text = text.rstrip(",;\t").replace('"', "").replace("'", " ").replace("!", "|")
    if _RULE.fullmatch(text) and not _is_blank_row(text):
        cells = _cells(text) if _ONLY_DASHES.fullmatch(text) else []
        return Row(line, "rule", text, cells)
    if _DRAWING.search(text) and (text.count(",") + text.count("/") >= 3):
        text = re.sub("[,/]", " ", text)
    cells = _cells(text)
    if (
        len(cells) <= LONGEST_ROW
        and not _COLUMN_NAMES.match(text)
        and _are_cells(text, cells, size)
    ):
        return Row(line, "written", text, cells)
    return None


def _with_bars(cells: re.Match[str]) -> str:
    return re.sub(r"\] ?\[|[][]", "|", cells[0])


def _are_fields_of_cells(fields: list[str]) -> bool:
    """One odd value among several cells is a slip, which is best reported by its cell."""
    odd = [field for field in fields if not LABEL.fullmatch(field)]
    is_slip = len(odd) == 1 and len(odd[0]) <= 8 and sum(map(bool, fields)) >= 3
    return not odd or (is_slip and len(fields) >= 6)


def _is_blank_row(text: str) -> bool:
    return "__" in text and not text.strip("_| ") and text.count("_") <= 2


def _cells(text: str) -> list[str]:
    words = text.replace("|", " ").split()
    # Two characters are one cell in a large grid, and two cells in a small one's narrow boxes.
    are_numbers = len(words) > 9 or "-1" in words or len(set(map(len, words))) > 1
    is_padded = len(words) == 9
    if (are_numbers or is_padded) and all(map(LABEL.fullmatch, words)):
        return words
    if len(words) > 1 and "  " in text.strip() and all(word.isdigit() for word in words):
        return words if max(map(len, words)) == 2 and text.count(" ") > 12 else list("".join(words))
    return list("".join(words))


def _are_cells(text: str, cells: list[str], size: int | None) -> bool:
    words = text.replace("|", " ").split()
    is_spread = "|" in text or "  " in text or len(words) > 1
    if is_spread and all(map(LABEL.fullmatch, words)) and not _CAPTION.fullmatch(text):
        return True
    if len(cells) < MIN_SIZE:
        return len(words) == 1 and bool(LABEL.fullmatch(words[0]))
    letters = {cell for cell in cells if cell.isalpha()} - {"x", "X"}
    strangers = len(_DRAWING.findall(text))
    if not letters and not strangers:
        return not (_CAPTION.fullmatch(text) and _is_caption(text, size))
    is_even = len(set(map(len, words))) == 1
    marks = len(_MARK.findall(text)) + cells.count("0")
    if is_even and len(letters) + strangers == 1 and len(cells) >= 6 and marks > 1:
        return True  # A row with a slip in it.
    spelled = "".join(letters)
    if strangers or not is_even or not (spelled.isupper() or spelled.islower()):
        return False
    values = [cell.upper() for cell in cells if cell.upper() not in BLANKS]
    width = min(len(cells), MAX_SIZE)
    fits = any(set(values) <= set(s.for_size(width)) for s in (STANDARD, HEX, LETTERS))
    is_distinct = len(set(values)) >= len(values) - 1
    return (fits and (is_distinct or width in (16, 25))) or (
        is_distinct and (marks >= len(cells) / 3 or len(cells) == size)
    )


def _is_caption(text: str, size: int | None) -> bool:
    """A date, unlike a row such as `12.4` or `1234.`, repeats a digit or outgrows its width."""
    digits = re.findall("[1-9]", text)
    width = len(text.strip())
    return "0" in text or len(set(digits)) < len(digits) - 1 or int(max(digits)) > width + 1
