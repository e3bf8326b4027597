"""From a puzzle as a file spells it to the bank's notation and a variant."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from pipeline.errors import RequestError, option
from pipeline.formats.entry import Draft, Entry, Find, Unreadable
from pipeline.sudoku.board import ALPHABET, size_of
from pipeline.sudoku.catalog import box_shapes, variant_named
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.spelling import Reading, read_labels
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.units import canonical_regions, region_units
from pipeline.sudoku.variant import Variant

_PADDED_NUMBER = re.compile(r"0?(\d\d?)(?:[.,]0+)?", re.ASCII)
_COMMON_SIZES = (4, 6, 8, 9, 10, 12, 16, 25)
_ROUNDED = re.compile(r"[1-9]\d{10,13}[1-9]0+|[1-9]\d{12}[1-9]0+")
# What other programs call our variants.
_ENDINGS = {
    "-latin": {"latin"},
    "-jigsaw": {"jigsaw", "irregular", "squiggly", "nonomino"},
    "-windoku": {"windoku", "hyper", "hypersudoku"},
    "-diagonal": {"x", "diagonal", "sudokux"},
}
_PLAIN_WORDS = {"sudoku", "classic", "standard", "normal", "regular", "plain", "square"}


class Interpreter:
    """Reads the drafts of one file. `variant` and `symbols` overrule what the file says."""

    def __init__(self, file: str, variant: Variant | None, symbols: Symbols | None) -> None:
        self._file, self._variant, self._symbols = file, variant, symbols
        self._usual: Symbols | None = None

    def entry(self, find: Find) -> Entry:
        if isinstance(find, Unreadable):
            return Entry(self._file, find.line, error=find.cause)
        try:
            return self._read(find)
        except RequestError as error:
            return Entry(self._file, find.line, error=str(error))

    def _read(self, draft: Draft) -> Entry:
        size = size_of(len(draft.labels))
        if size is None or (self._variant and self._variant.size != size):
            raise RequestError(self._wrong_length(draft.labels))
        regions = _region_map(draft.regions, size) if draft.regions else None
        if draft.rules or regions or draft.box_width:
            variant, regions, note = self._stated_rules(draft, size, regions)
        else:
            variant, note = self._variant or _plain_variant(size), None
        if bool(regions) != variant.jigsaw:
            variant.with_regions(regions)  # Raises, naming what is missing or too much.
        clues, symbols, doubt = self._reading(draft, size)
        assumed = not (self._variant or draft.rules or draft.box_width)
        puzzle = Puzzle(variant, clues, regions)
        return Entry(self._file, draft.line, puzzle, symbols, assumed, note or doubt)

    def _stated_rules(
        self, draft: Draft, size: int, regions: str | None
    ) -> tuple[Variant, str | None, str | None]:
        """The variant, the regions that it needs, and a note if the file says otherwise."""
        asked = self._variant
        try:
            stated = _stated_variant(draft.rules, size, bool(regions), draft.box_width)
        except RequestError:
            if asked is None:
                raise
            return asked, regions, None
        if asked is None:
            return stated, regions, None
        if regions and not asked.jigsaw and stated.with_regions(regions).same_rules(asked):
            return asked, None, None
        if draft.rules and stated is not asked and not stated.same_rules(asked):
            return asked, regions, f"The file says {stated.name}; {option('variant')} overrules it."
        return asked, regions, None

    def _reading(self, draft: Draft, size: int) -> Reading:
        labels, symbols = draft.labels, self._symbols or draft.symbols
        if isinstance(labels, str):
            expected = symbols or (STANDARD if size <= 9 else self._usual)
            if expected is STANDARD and _ordinary(size).fullmatch(labels):
                rounded = size > 4 and labels.endswith("0" * (size * size - 15))
                doubt = _spreadsheet_doubt(labels) if rounded else None
                return Reading(labels.replace("0", "."), STANDARD, doubt)
        reading = read_labels(_capitals(labels), size, symbols, self._usual)
        if not reading.doubt:
            self._usual = reading.symbols
        return reading

    def _wrong_length(self, labels: Sequence[str]) -> str:
        count = len(labels)
        size = min(_COMMON_SIZES, key=lambda size: abs(size * size - count))
        if self._variant:
            size = self._variant.size
        name = self._variant.name if self._variant else f"{size}x{size}"
        cause = f"The puzzle has {count} cells, and {name} takes {size * size}."
        if self._variant and size_of(count):
            return f"{cause} Check {option('variant')}."
        if isinstance(labels, str) and labels.isdigit() and labels[0] != "0" and count < size**2:
            return f"{cause} Give every cell; a spreadsheet may have dropped leading zeros."
        return f"{cause} Give one symbol or blank for each cell."


@cache
def _ordinary(size: int) -> re.Pattern[str]:
    """The standard symbols with one kind of blank, where no other reading is in question."""
    symbols = ALPHABET[:size]
    return re.compile(f"[{symbols}.]*+|(?=.*{symbols[-1]})[{symbols}0]*+")


def _spreadsheet_doubt(digits: str) -> str | None:
    if not _ROUNDED.fullmatch(digits):
        return None
    return "Only zeros follow the 15th cell, as when a spreadsheet rounds a long number."


def _capitals(labels: Sequence[str]) -> list[str]:
    spellings = set(labels)
    table = {label: _plain_label(label) for label in spellings}
    others = spellings - {"x"}
    if any(label.isupper() for label in others) and not any(label.islower() for label in others):
        table["x"] = "."  # Among capitals, a small x is a blank even where X is a value.
    return [table[label] for label in labels]


def _plain_label(label: str) -> str:
    label = label.strip()
    if number := _PADDED_NUMBER.fullmatch(label):
        return number[1]
    return label[0] if label in ("..", "--", "__", "**") else label.upper()


def _region_map(labels: Sequence[str], size: int) -> str:
    if not isinstance(labels, str):
        characters = {label: chr(ord("A") + n) for n, label in enumerate(dict.fromkeys(labels))}
        labels = "".join(characters[label] for label in labels)
    if len(labels) != size * size or set(Counter(labels).values()) != {size}:
        region_units(labels, size)  # Raises, naming the fault.
    return canonical_regions(labels)


@cache
def _plain_variant(size: int) -> Variant:
    if not box_shapes(size):
        latin = f"{size}x{size}-latin"
        raise RequestError(
            f"The puzzle has {size * size} cells, and no boxes tile a {size}x{size} grid. "
            f"Give {option('variant', latin)}, or a jigsaw's regions after its clues."
        )
    return variant_named(f"{size}x{size}")


@lru_cache(maxsize=64)
def _stated_variant(
    rules: str | Variant | None, size: int, has_regions: bool, box_width: int | None
) -> Variant:
    if not rules:
        if has_regions:
            return variant_named(f"{size}x{size}-jigsaw")
        assert box_width
        return variant_named(f"{size}x{size}-{box_width}x{size // box_width}")
    variant = rules if isinstance(rules, Variant) else _variant_called(rules, size, has_regions)
    if variant.size != size:
        raise RequestError(
            f"The puzzle has {size * size} cells, and the file calls it {variant.name}. "
            f"Correct the file, or give {option('variant')}."
        )
    return variant


def _variant_called(name: str, size: int, has_regions: bool) -> Variant:
    if re.match(r"\s*\d+[xX\N{MULTIPLICATION SIGN}]\d", name):
        return variant_named(name)
    words = set(re.findall(r"[^\W_]+", name.lower())) | ({"jigsaw"} if has_regions else set())
    if words - _PLAIN_WORDS.union(*_ENDINGS.values()):
        raise RequestError(
            f"The file calls the puzzle {name[:60]!r}, which is no built-in variant. "
            f"Give its name or its definition with {option('variant')}."
        )
    endings = "".join(ending for ending, names in _ENDINGS.items() if words & names)
    return variant_named(f"{size}x{size}{endings}")
