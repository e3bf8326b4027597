"""The sets of symbols that a user can name. A bank always stores 1-9A-P."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from pipeline.errors import RequestError, option, suggestion
from pipeline.sudoku.board import ALPHABET, BLANK, GAP, MAX_SIZE, MIN_SIZE


@dataclass(frozen=True)
class Symbols:
    """How values are written: the first label stands for 1. A small grid takes the first few."""

    name: str
    labels: tuple[str, ...]

    def for_size(self, size: int) -> tuple[str, ...]:
        """The labels for a grid of this size. Raises RequestError if there are too few."""
        if size > len(self.labels):
            raise RequestError(
                f"{option('symbols', self.name)} gives {len(self.labels)} symbols, "
                f"and a {size}x{size} grid needs {size}."
            )
        return self.labels[:size]

    def is_wide(self, size: int) -> bool:
        """Whether some label takes two characters, so that cells need a gap between them."""
        return len(self.for_size(size)[-1]) > 1

    def table(self, size: int, blank: str = BLANK) -> dict[str, str]:
        """The label for each character of the bank's notation."""
        return {BLANK: blank, GAP: GAP, **dict(zip(ALPHABET, self.for_size(size), strict=False))}

    def spell(self, grid: str, size: int) -> str:
        """Rewrites a grid from the bank's notation into these symbols, on one line."""
        if self is STANDARD:
            return grid
        return (" " if self.is_wide(size) else "").join(map(self.table(size).__getitem__, grid))

    def name_at(self, size: int) -> str:
        """The name of these symbols on a grid of this size, such as 0-F."""
        labels = self.for_size(size)
        if self == STANDARD and size > 9:
            return f"1-9A-{labels[-1]}" if size > 10 else "1-9A"
        return f"{labels[0]}-{labels[-1]}" if self in _NAMED.values() else self.name


STANDARD = Symbols("standard", tuple(ALPHABET))
HEX = Symbols("hex", ("0", *ALPHABET[:-1]))
LETTERS = Symbols("letters", tuple(ascii_uppercase[:MAX_SIZE]))
NUMBERS = Symbols("numbers", tuple(str(number + 1) for number in range(MAX_SIZE)))
NUMBERS_FROM_ZERO = Symbols("numbers-from-0", tuple(map(str, range(MAX_SIZE))))

_NAMED = {symbols.name: symbols for symbols in (STANDARD, HEX, LETTERS, NUMBERS, NUMBERS_FROM_ZERO)}
_SPELLINGS = (
    (r"DIGITS|1-[4-9]|1-(9,?A(-[A-P])?|[A-P])", STANDARD),
    (r"HEXADECIMAL|0-[3-9]|0-(9,?A(-[A-O])?|[A-O])", HEX),
    (r"A-[D-Z]", LETTERS),
    (r"DECIMALS?|1-(1\d|2[0-5])", NUMBERS),
    (r"0-(1\d|2[0-4])", NUMBERS_FROM_ZERO),
)


def symbols_named(name: str) -> Symbols:
    """The symbols that a user gives by name, by a range such as 0-F, or in full as WORDPLAYS."""
    typed = "".join(name.split()).upper().replace("\N{EN DASH}", "-")
    if typed.lower() in _NAMED:
        return _NAMED[typed.lower()]
    for spelling, symbols in _SPELLINGS:
        if re.fullmatch(spelling, typed, re.ASCII):
            return symbols
    spelled_out = typed.isalnum() and MIN_SIZE <= len(set(typed)) == len(typed) <= MAX_SIZE
    if spelled_out and typed not in ("NUMBER", "DIGIT"):
        return Symbols(typed, tuple(typed))
    raise RequestError(
        f"There are no symbols {name[:40]!r}.{suggestion(name[:40], _NAMED)} Give a range "
        "(1-9A-G, 0-F, A-P, 1-16), `numbers`, or a different letter or digit for each value."
    )
