"""The techniques of killer cages, and the sentences that explain their steps."""

from pipeline.grading.techniques import (
    FORCING_CHAINS,
    FREE,
    LOOKING,
    QUICK,
    Cost,
    Teaching,
    Technique,
)
from pipeline.grading.wording import Wording
from pipeline.kernel.moves import Move, Side
from pipeline.sudoku.phrases import phrase
from pipeline.text.series import series

_MOST_LISTED = 6  # The most combinations that a reason lists.

_ADDING = Cost(0, 1.0)


def _ways(move: Move) -> str:
    """A cage's combinations in words, such as `as 1+6 or 2+5`, or only their number."""
    if len(move.combinations) > _MOST_LISTED:
        return f"in {len(move.combinations)} ways"
    sums = (
        "+".join(str(value + 1) for value in range(symbols.bit_length()) if symbols >> value & 1)
        for symbols in move.combinations[::-1]
    )
    return f"as {series(sums, 'or')}"


def _cage(words: Wording, move: Move) -> str:
    """Such as `In the 7 cage at r1c1, cells r1c1 and r1c2 can make 7 as 1+6 or 2+5`."""
    cells = f"{'cells' if len(move.cells) > 1 else 'cell'} {words.cells(move.cells)}"
    return f"In {words.mark(*move.marks)}, {cells} can make {move.total} {_ways(move)}"


def _remainder(words: Wording, move: Move) -> str:
    return f"It is the last open cell of {words.mark(*move.marks)}, which lacks {move.total}."


def _combinations(words: Wording, move: Move) -> str:
    if move.total is None:
        return f"No symbol repeats in {words.mark(*move.marks)}."
    return f"{_cage(words, move)}."


def _single(words: Wording, move: Move) -> str:
    symbol = words.symbols(1 << move.placements[0][1])
    return f"{_cage(words, move)}. So it needs {symbol}, which has no other place in it."


def _pointing(words: Wording, move: Move) -> str:
    symbols, unit = words.symbols(move.symbols), words.units(*move.units)
    return f"{_cage(words, move)}. So it needs {symbols}, and can have that only in {unit}."


def _permutations(words: Wording, move: Move) -> str:
    return f"{_cage(words, move)}. No order that fits the cells uses a removed candidate."


def _overlap(words: Wording, move: Move) -> str:
    symbols, unit = words.symbols(move.symbols), words.units(*move.units)
    claim = f"Every place for {symbols} in {unit} lies in {words.mark(*move.marks)}."
    if move.total is None:
        return f"{claim} No symbol repeats there."
    return f"{claim} With that, {words.cells(move.cells)} can make {move.total} {_ways(move)}."


def _comparison(words: Wording, move: Move) -> str:
    return (
        f"{_cage(words, move)}. Any other combination would leave no way to fill "
        f"{words.cells(move.helper_cells)}, also in {words.units(*move.units)}."
    )


def _rule_of_45(words: Wording, move: Move) -> str:
    size, cells = words.variant.size, words.cells(sorted(move.cells))
    whole = f"The sum of {words.units(*move.units)} is {len(move.units) * size * (size + 1) // 2}."
    if move.form == Side.INNIES:
        return f"{whole} Its placed symbols and the cages within leave {move.total} for {cells}."
    if move.form == Side.OUTIES:
        return (
            f"{whole} The cages that cover its open cells leave {move.total} for {cells} outside."
        )
    assert move.total is not None
    gap = f"{abs(move.total)} {'more' if move.total > 0 else 'less'} than"
    return (
        f"{whole} By the cages that cross its border, {cells} inside must make "
        f"{gap if move.total else 'the same as'} {words.cells(sorted(move.helper_cells))} outside."
    )


def _splitting(words: Wording, move: Move) -> str:
    return f"{_rule_of_45(words, move)} That splits {words.mark(*move.marks)}."


def _innies(name: str, rating: float, size: int, count: str) -> Technique:
    statement = f"The rule of 45 gives the sum of {count} open cells, which act as a cage."
    return Technique(name, rating, "innies", _rule_of_45, statement, _RULE_OF_SUMS, size)


_CAGE_SUMS = Teaching(
    phrase("Cage combinations"),
    phrase(
        "List the sets of different numbers that make a cage's sum and fit its cells. A number "
        "that is in none of them can be removed, and one that is in all of them must be in the "
        "cage."
    ),
)
_RULE_OF_SUMS = Teaching(
    phrase("Innies and outies"),
    phrase(
        "Every row, column and box adds up to {total}. Comparing that with the cages that cover "
        "it gives the sum of the cells that are left over inside, or that stick out."
    ),
)

# fmt: off
CAGES = (
    Technique("cage-remainder", 1.1, "cage-remainder", _remainder,
              "The last open cell of a cage takes what its sum lacks.",
              _CAGE_SUMS, cost=FREE),
    Technique("cage-combinations", 1.2, "cage-combinations", _combinations,
              "A symbol that is in no combination for a cage's sum leaves its cells.",
              _CAGE_SUMS, cost=QUICK),
    Technique("hidden-single-cage", 1.3, "cage-single", _single,
              "A symbol that a cage needs, and has one place for, goes there.",
              _CAGE_SUMS, cost=LOOKING),
    Technique("cage-pointing", 1.3, "cage-pointing", _pointing,
              "A symbol that a cage needs, with all its places in one unit, leaves the rest of "
              "that unit.",
              _CAGE_SUMS, cost=Cost(0, 0.37)),
    Technique("innies-and-outies", 1.4, "near-innies", _rule_of_45,
              "The rule of 45: the sum of a unit, against its cages, gives the one "
              "open cell that lies inside (an innie) or outside (an outie).",
              _RULE_OF_SUMS, cost=_ADDING),
    Technique("wide-innies-and-outies", 1.6, "innies", _rule_of_45,
              "The rule of 45 gives one cell from two to five units.",
              _RULE_OF_SUMS, size=1),
    Technique("cage-splitting", 1.8, "cage-split", _splitting,
              "The rule of 45 cuts a cage into two parts, each with its own sum.",
              _RULE_OF_SUMS),
    Technique("cage-permutations", 2.0, "cage-permutations", _permutations,
              "A candidate goes if no whole way to fill up to six open cells of a cage uses it.",
              _CAGE_SUMS),
    _innies("innie-outie-pair", 2.2, 2, "two"),
    Technique("cage-unit-overlap", 2.5, "cage-overlap", _overlap,
              "A symbol whose places in a unit all lie in one cage is in that cage's combination.",
              _CAGE_SUMS),
    _innies("innie-outie-triple", 3.1, 3, "three"),
    _innies("innie-outie-quad", 3.9, 4, "four"),
    Technique("innie-outie-difference", 4.1, "difference", _rule_of_45,
              "The rule of 45 gives the difference between innies and outies, three at most.",
              _RULE_OF_SUMS, size=3),
    Technique("cage-comparison", 4.5, "cage-comparison", _comparison,
              "A combination goes if it leaves nothing for a cell or a cage in the same unit.",
              _CAGE_SUMS),
    _innies("hidden-cage", 5.1, 6, "five or six"),
    Technique("wide-innie-outie-difference", 5.6, "difference", _rule_of_45,
              "An innie-outie difference on four or five cells.",
              _RULE_OF_SUMS, size=5),
)
CAGE_CHAIN = Technique("cage-chain", 7.0, "mark-chains", Wording.argument,
                       "Short dynamic chains, in which some link is the sum of a cage.",
                       FORCING_CHAINS, more=0.9)
# fmt: on

OWN = (*CAGES, CAGE_CHAIN)
