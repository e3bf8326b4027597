"""Which symbols a puzzle is written in, judged from the labels in its cells.

`0` and `X` can each be a blank or a value, and `A` can be 1 or 10. The labels that a puzzle uses
nearly always settle it. Where they do not, the answer names the option that does.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pipeline.errors import RequestError, option
from pipeline.sudoku.board import ALPHABET, BLANK, Board
from pipeline.sudoku.symbols import HEX, LETTERS, NUMBERS, NUMBERS_FROM_ZERO, STANDARD, Symbols

BLANK_MARKS = ".-_*?\N{MIDDLE DOT}\N{BULLET}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{WHITE SQUARE}"
PLAIN_BLANKS = frozenset((*BLANK_MARKS, "", "-1"))
BLANKS = PLAIN_BLANKS | {"0", "X"}


class Reading(NamedTuple):
    """A puzzle's clues, and the symbols that its text was judged to be written in."""

    puzzle: str
    """The clues in the bank's notation."""
    symbols: Symbols
    doubt: str | None = None
    """A sentence that names a less likely reading, and the option that chooses it."""


def read_labels(
    labels: Sequence[str],
    board: Board,
    symbols: Symbols | None = None,
    usual: Symbols | None = None,
) -> Reading:
    """Reads one upper-case label for each cell. `usual` is the symbols of earlier puzzles."""
    used, size = set(labels), board.size
    doubt = None
    if symbols is None:
        fitting = _fitting(labels, used, size)
        if usual in fitting and ("0" not in used or usual == fitting[0]):
            fitting = [usual]
        symbols = fitting[0] if fitting else _nearest(used, size)
        if len(fitting) > 1:
            doubt = _doubt(fitting[0], fitting[1], used, size)
    table = dict.fromkeys(BLANKS, BLANK) | dict(zip(symbols.for_size(size), ALPHABET, strict=False))
    if not used <= table.keys():
        raise _unknown_label(labels, table, symbols, board)
    clues = map(table.__getitem__, labels)
    return Reading("".join(board.with_gaps(clues) if board.has_gaps else clues), symbols, doubt)


def _candidates(used: Iterable[str]) -> tuple[Symbols, Symbols, Symbols]:
    if any(len(label) > 1 and label.isdigit() for label in used):
        return NUMBERS, NUMBERS_FROM_ZERO, LETTERS
    return STANDARD, HEX, LETTERS


def _fitting(labels: Sequence[str], used: set[str], size: int) -> list[Symbols]:
    """The sets of symbols that the labels could be written in, likeliest first."""
    from_one, from_zero, _ = candidates = _candidates(used)
    fitting = [s for s in candidates if used - BLANKS <= set(s.for_size(size))]
    if used <= BLANKS:
        return fitting[:1]
    if from_zero in fitting:
        zeros, has_other_blanks = labels.count("0"), bool(used & (BLANKS - {"0"}))
        if size > 9 and has_other_blanks and 0 < zeros <= size:
            return [from_zero]
        if size > 9 and zeros == size:
            return [from_zero, from_one]
        if zeros > size or not (has_other_blanks or zeros == size) or (size <= 9 and not zeros):
            fitting.remove(from_zero)
    if LETTERS in fitting and from_one in fitting:
        fitting.sort(key=lambda symbols: symbols != LETTERS)
    return fitting


def _nearest(used: set[str], size: int) -> Symbols:
    """The set of symbols that has the most of these labels, when none has them all."""
    return max(_candidates(used), key=lambda symbols: len(used & set(symbols.for_size(size))))


def _doubt(likely: Symbols, other: Symbols, used: set[str], size: int) -> str:
    first, second = likely.name_at(size), other.name_at(size)
    if size <= 9 and "0" in used and used & (BLANKS - {"0"}):
        raise RequestError(
            "0 could be a blank or a value, since the puzzle has other blanks too. "
            f"Give {option('symbols', first)} for a blank or {option('symbols', second)} for a "
            "value."
        )
    return f"Read as {first}. It could also be {second}; {option('symbols')} settles it."


def _unknown_label(
    labels: Sequence[str], table: Mapping[str, str], symbols: Symbols, board: Board
) -> RequestError:
    cell = next(cell for cell, label in enumerate(labels) if label not in table)
    return RequestError(
        f"{board.cell_name(board.cells[cell])} holds {labels[cell][:20]!r}, which is neither a "
        f"blank nor one of the symbols {symbols.name_at(board.size)}. "
        f"Correct it, or name the symbols with {option('symbols')}."
    )
