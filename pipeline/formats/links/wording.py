"""The rules in words. A player draws marks in colour, so these are not the printed page's."""

from collections.abc import Iterator

from pipeline.formats.links.layout import has_disjoint_groups, loose_units
from pipeline.sudoku import bans, marks
from pipeline.sudoku.board import Board, Cells
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.marks.ban import Ban
from pipeline.sudoku.variant import Variant
from pipeline.text.series import series

_SENTENCES: dict[type[Mark] | Ban, str] = {
    marks.Cage: "The numbers in a dashed cage all differ, and add up to the small number, if any.",
    marks.White: "Numbers joined by a white dot are consecutive.",
    marks.Black: "Of two numbers joined by a black dot, one is double the other.",
    marks.X: "Numbers joined by an X sum to 10.",
    marks.V: "Numbers joined by a V sum to 5.",
    marks.Less: "A blue inequality sign points at the smaller of two numbers.",
    marks.Even: "A grey square holds an even number.",
    marks.Odd: "A grey circle with no line from it holds an odd number.",
    marks.Thermo: "Numbers strictly increase along a thermometer, from its bulb.",
    marks.Arrow: "The numbers along an arrow, which may repeat, sum to the one in its circle.",
    marks.Whisper: "Neighbours along a green whisper line differ by at least {half}.",
    marks.Renban: "A purple renban line holds a run of consecutive numbers, in any order.",
    marks.Palindrome: "A grey line with no bulb is a palindrome: it reads the same both ways.",
    marks.Sandwich: "A sandwich clue outside the grid is the sum of the numbers between the 1 and "
    "the {size} of its row or column.",
    marks.LittleKiller: "A little killer clue outside the grid is the sum of the diagonal that it "
    "points along, in which numbers may repeat.",
    bans.KNIGHT: "Cells a knight's move apart cannot hold the same number.",
    bans.KING: "Cells a king's move apart cannot hold the same number.",
    bans.CONSECUTIVE: "Cells that share an edge cannot hold consecutive numbers.",
    bans.NO_WHITE_DOT: "All possible white dots are given.",
    bans.NO_DOT: "All possible dots are given; a 1 and a 2 may have either.",
    bans.NO_XV: "All possible Xs and Vs are given.",
}


def rules_in_words(rules: Variant) -> str:
    """A line for each rule of one puzzle, whose regions are among the units."""
    half = marks.Whisper.least_difference(rules.size)
    further = [_SENTENCES[kind] for kind in rules.mark_kinds] + [_SENTENCES[b] for b in rules.bans]
    return "\n".join([*_units(rules), *(s.format(size=rules.size, half=half) for s in further)])


def _units(rules: Variant) -> Iterator[str]:
    board, where = rules.board, ""
    if board.has_several_grids:
        yield f"The board is overlapping grids: {_listed(list(board.grids), board)}."
        where = " of each grid"
    units = ["row", "column", *["bold-edged region"] * bool(rules.units_of_kind("box", "region"))]
    yield f"Every {series(units)}{where} holds each of the numbers 1 to {rules.size} once."
    if rules.units_of_kind("diagonal"):
        yield "So does each marked diagonal."
    if has_disjoint_groups(rules):
        yield "So do the cells at the same place in each box (disjoint groups)."
    if groups := loose_units(rules):
        yield f"So does each of these shaded groups: {_listed(groups, board)}."


def _listed(groups: list[Cells], board: Board) -> str:
    """A rectangle by its corners, and any other shape by its cells."""

    def named(cells: Cells) -> str:
        (top, left), (bottom, right) = board.place(cells[0]), board.place(cells[-1])
        if cells == board.block(range(top, bottom + 1), range(left, right + 1)):
            return " to ".join(map(board.cell_name, (cells[0], cells[-1])))
        return " ".join(map(board.cell_name, cells))

    return "; ".join(map(named, groups))
