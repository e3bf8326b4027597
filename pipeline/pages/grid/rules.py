"""A variant's rules in words, and the symbols in which a page gives them."""

from collections.abc import Sequence
from itertools import groupby

from pipeline.errors import RequestError, option
from pipeline.pages.grid.bans import ban_words, how_many_are_shown
from pipeline.pages.grid.markings import TIMES, markings_of, shape_of
from pipeline.pages.grid.marks import drawings_of
from pipeline.pages.grid.shapes import blocks_within, bounds
from pipeline.pages.style import Style
from pipeline.sudoku.board import Board, Place
from pipeline.sudoku.marks import Whisper
from pipeline.sudoku.symbols import NUMBERS, STANDARD, Symbols
from pipeline.sudoku.variant import Variant
from pipeline.text.series import series

_DASH = "\N{EN DASH}"


def symbols_for(variant: Variant, chosen: Symbols | None = None) -> tuple[str, ...]:
    """Where the rules speak of values, a value is by default written as its number."""
    if not _reads_values(variant):
        return (chosen or STANDARD).for_size(variant.size)
    symbols = (chosen or NUMBERS).for_size(variant.size)
    for value, symbol in enumerate(symbols, 1):
        if symbol.isdecimal() and int(symbol) != value:
            raise RequestError(
                f"With those symbols, a {symbol} in a {variant.name} puzzle would count as "
                f"{value}. Use {option('symbols', 'numbers')}, for the print or for its section."
            )
    return symbols


def has_extra_rules(variant: Variant) -> bool:
    """Whether there is more to know than the rows, columns and walled units of one grid."""
    further = variant.bans or drawings_of(variant)
    return bool(markings_of(variant).groups or further or variant.board.has_several_grids)


def rules_of(variant: Variant, symbols: Sequence[str], style: Style | bool = False) -> str:
    """All the rules, in a few sentences."""
    tint = style if isinstance(style, bool) else style.tint
    return " ".join([unit_rules(variant, symbols, tint), *further_rules(variant, symbols)])


def unit_rules(variant: Variant, symbols: Sequence[str], tint: bool = False) -> str:
    markings, board = markings_of(variant, tint), variant.board
    units = ["row", "column"]
    if markings.walled or variant.jigsaw:
        shape = shape_of(markings.walled, board)
        box = f"bold {shape} box" if markings.groups else f"{shape} box"
        units.append(box if shape else "bold-edged region")
    fill = f"{_grids(board)} Fill each" if board.has_several_grids else "Fill the"
    rules = f"{fill} grid so that every {series(units)} contains {_spelled(symbols)}."
    return rules + (f" So must {series(markings.groups)}." if markings.groups else "")


def further_rules(variant: Variant, symbols: Sequence[str]) -> list[str]:
    """A short paragraph for each ban, and for each kind of mark that can occur."""
    said = {d.kind: sentences for d in drawings_of(variant) if (sentences := d.sentences(variant))}
    rules = [words.rule for words in ban_words(variant)]
    rules += (" ".join([*said[kind], *how_many_are_shown(variant, kind, said)]) for kind in said)
    rules = [worded(rule, symbols) for rule in rules]
    values = [f"{s} as {value}" for value, s in enumerate(symbols, 1) if not s.isdecimal()]
    return [*rules, f"Count {series(values)}."] if values and _reads_values(variant) else rules


def tips_for(variant: Variant) -> list[str]:
    """Advice on its further rules."""
    tips = [tip for words in ban_words(variant) for tip in words.tips]
    return tips + [tip for d in drawings_of(variant) if d.sentences(variant) for tip in d.tips]


def worded(sentence: str, symbols: Sequence[str]) -> str:
    """With its blanks filled."""
    return sentence.format(
        noun=noun_for(symbols),
        total=sum(range(len(symbols) + 1)),
        lowest=symbols[0],
        highest=symbols[-1],
        whisper=Whisper.least_difference(len(symbols)),
    )


def noun_for(symbols: Sequence[str]) -> str:
    joined = "".join(symbols)
    return "number" if joined.isdigit() else "letter" if joined.isalpha() else "symbol"


def _reads_values(variant: Variant) -> bool:
    return variant.reads_values or any(drawing.reads_values for drawing in drawings_of(variant))


def _grids(board: Board) -> str:
    """How many there are and, unless the board's outline shows it, where."""
    grids = f"The board is {len(board.corners)} overlapping {board.size}{TIMES}{board.size} grids"
    possible = blocks_within(board.cells, bounds(board.grids[0], board), board)
    if len(possible) == len(board.corners):
        return f"{grids}."
    names = {corner: _side_of(corner, board) for corner in possible}
    sides = [names[corner] for corner in board.corners]
    if all(side and list(names.values()).count(side) == 1 for side in sides):
        return f"{grids}: {series(sides)}."
    starts = [f"row {top + 1} column {left + 1}" for top, left in board.corners]
    return f"{grids}, which start at {series(starts)}."


def _side_of(corner: Place, board: Board) -> str:
    """Such as `top left` or `centre`."""
    (top, left), down, across = corner, board.height - board.size, board.width - board.size
    sides = (
        {0: "top", down: "bottom"}.get(top) if down else None,
        {0: "left", across: "right"}.get(left) if across else None,
    )
    return " ".join(filter(None, sides)) or "centre" * ((2 * top, 2 * left) == (down, across))


def _spelled(symbols: Sequence[str]) -> str:
    """Such as `the symbols 1-9 and A-G`."""
    places = [int(symbol) if symbol.isdecimal() else ord(symbol[0]) for symbol in symbols]
    by_run = groupby(range(len(symbols)), lambda index: places[index] - index)
    words: list[str] = []
    for run in ([symbols[index] for index in indexes] for _, indexes in by_run):
        words += [run[0] + _DASH + run[-1]] if len(run) > 2 else run
    return f"the {noun_for(symbols)}s {series(words)}"
