"""Greater-than signs. f-puzzles has no key for them, so they are `text` between two cells."""

from pipeline.formats.links.shapes import Item, cells_named, names_of
from pipeline.sudoku.board import Board
from pipeline.sudoku.marks import Less, Mark
from pipeline.sudoku.marks.shapes import steps

SIGN_COLOUR = "#1D4ED8"  # Sets the one that points down apart from a V.
# Clockwise, each with the step from the larger cell to the smaller.
_SIGNS = {">": (0, 1), "\N{LOGICAL OR}": (1, 0), "<": (0, -1), "\N{LOGICAL AND}": (-1, 0)}
_QUARTER_TURNS = {"0": 0, "90": 1, "180": 2, "270": 3, "-90": 3}


def sign_of(mark: Mark, board: Board) -> str:
    return next(sign for sign, step in _SIGNS.items() if [step] == steps(mark.cells[::-1], board))


def sign_text(mark: Mark, board: Board) -> Item:
    cells = names_of(mark.cells, board)
    return {"cells": cells, "value": sign_of(mark, board), "fontC": SIGN_COLOUR, "size": 0.6}


def read_sign(text: Item, board: Board) -> Less | None:
    """The mark for a text, if it is a sign that points from one of two neighbours to the other."""
    turns = _QUARTER_TURNS.get(str(text.get("angle") or 0))
    if text.get("value") not in list(_SIGNS) or turns is None or len(text["cells"]) != 2:
        return None
    step = list(_SIGNS.values())[(list(_SIGNS).index(text["value"]) + turns) % 4]
    cells = cells_named(text["cells"], board)
    ways = (way for way in (cells, cells[::-1]) if steps(way[::-1], board) == [step])
    return next(map(Less, ways), None)
