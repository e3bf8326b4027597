"""How each rule's marks are laid, so that its puzzles look like those that are published."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from pipeline.grading.bands import BANDS
from pipeline.kernel.generation import MarkAim, Placing
from pipeline.sudoku.board import EDGE_STEPS, Board
from pipeline.sudoku.marks import Cage, Mark
from pipeline.sudoku.marks.shapes import Outside
from pipeline.sudoku.rules import RULES
from pipeline.sudoku.variant import Variant

Kinds = tuple[type[Mark], ...]
# From the kinds of mark, the board, and how many rules share it.
Lay = Callable[[Kinds, Board, int], Placing]

_FEW_CLUES_UP_TO_SIZE = 9
_COVERED = 0.45  # The share of the cells that lines take, before those that do not help are pruned.


def _lines(shortest: int, longest: int) -> Lay:
    """The lengths are those of a 9x9."""

    def lay(kinds: Kinds, board: Board, rules: int) -> Placing:
        most = min(round(longest * sqrt(board.size / 9)), board.size - (board.size > 4))
        amount = round(_COVERED * len(board.cells) / sqrt(rules))
        return Placing(kinds, amount, lengths=(min(shortest, max(most - 1, 3), most), most))

    return lay


def _on_edges(kinds: Kinds, board: Board, rules: int) -> Placing:
    edges = board.pairs(*EDGE_STEPS)
    return Placing(kinds, len(edges), tuple((edge, None) for edge in edges))


def _on_cells(kinds: Kinds, board: Board, rules: int) -> Placing:
    return Placing(kinds, len(board.cells), tuple(((cell,), None) for cell in board.cells))


def _outside(share: float, from_both_ends: bool) -> Lay:
    def lay(kinds: Kinds, board: Board, rules: int) -> Placing:
        assert issubclass(kinds[0], Outside)
        ends = kinds[0].sites(board)
        sites = tuple(
            (cells, place)
            for cells, place in ends.items()
            if cells[1:] and (from_both_ends or cells[0] < cells[-1] or cells[::-1] not in ends)
        )
        return Placing(kinds, round(share * len(sites)), sites)

    return lay


def _cages(kinds: Kinds, board: Board, rules: int) -> Placing:
    return Placing(kinds)


class _Look(NamedTuple):
    """All but `lay` is for the rule on its own. Among others, it shows only marks that help."""

    lay: Lay | None = None
    """None where the rule has no marks, or must show them all."""
    clues: tuple[int, int] = (0, 0)
    """Of a 9x9, even where fewer would do."""
    tightening: tuple[int, int] = (0, 0)
    """For an easy puzzle; and for a harder one, which takes many more drafts."""
    most_clues: int | None = None
    """Up to 9x9 and up to hard, unless the user says."""
    shows_all: bool = False
    is_within_boxes: bool = False
    """And if there are no boxes, it does not show all."""


# Marks on sites are laid in this order.
_LOOKS = {
    "killer": _Look(_cages),
    "antiknight": _Look(clues=(20, 23)),
    "antiking": _Look(clues=(22, 26)),
    "nonconsecutive": _Look(clues=(16, 20)),
    "kropki": _Look(tightening=(16, 6), most_clues=4),
    "consecutive": _Look(),
    "xv": _Look(),
    "somedots": _Look(_on_edges),
    "somexv": _Look(_on_edges),
    "greater": _Look(
        _on_edges, tightening=(24, 2), most_clues=4, shows_all=True, is_within_boxes=True
    ),
    "evenodd": _Look(_on_cells, (18, 22), shows_all=True),
    "thermo": _Look(_lines(3, 7), (6, 8)),
    "arrow": _Look(_lines(3, 5)),
    "whispers": _Look(_lines(4, 8)),
    "renban": _Look(_lines(3, 6)),
    "palindrome": _Look(_lines(4, 7)),
    "sandwich": _Look(_outside(1, from_both_ends=False)),
    "littlekiller": _Look(_outside(0.3, from_both_ends=True)),
}


def is_cut(variant: Variant) -> bool:
    """Whether its puzzles get cages of their own."""
    return Cage in _laid_kinds(variant, "killer")


def is_tiled(variant: Variant) -> bool:
    """Whether it is a killer and no more, whose cages cover the board."""
    return is_cut(variant) and len(variant.words) == 1


def most_clues(variant: Variant, band: str) -> int | None:
    """Unless the user says. Larger grids get a digit wherever marks alone are slow to do."""
    if variant.size > _FEW_CLUES_UP_TO_SIZE:
        return None
    if is_cut(variant):
        return 0
    is_usual = variant.units_of_kind("box") and not variant.board.has_several_grids
    return _look_alone(variant).most_clues if is_usual and band in BANDS[:3] else None


def must_need_its_board(variant: Variant) -> bool:
    """Bans, and marks that cannot be left out, say so much that a grid seldom needs the others."""
    setting = setting_of(variant)
    is_all_optional = not setting or all(placing.is_pruned for placing in setting.placings)
    return (
        variant.board.has_several_grids and is_all_optional and not (variant.bans or variant.marks)
    )


@lru_cache(maxsize=32)
def setting_of(variant: Variant, band: str = BANDS[0]) -> MarkAim | None:
    """None for the variants that are only dug, or only cut into cages."""
    if not variant.words or is_tiled(variant):
        return None
    has_boxes = variant.jigsaw or any(unit.is_box for unit in variant.units)
    laid = [word for word in _LOOKS if _laid_kinds(variant, word)]
    alone = _look_alone(variant)
    shows_all = alone.shows_all and (has_boxes or not alone.is_within_boxes)
    placings = tuple(
        lay(_laid_kinds(variant, word), variant.board, len(laid))._replace(
            is_pruned=not shows_all, is_within_boxes=shows_all and alone.is_within_boxes
        )
        for word in laid
        if (lay := _LOOKS[word].lay)
    )
    fewest, most = (count * variant.cell_count // 81 for count in alone.clues)
    return MarkAim(placings, alone.tightening[band != BANDS[0]], (fewest, most))


def _look_alone(variant: Variant) -> _Look:
    return _LOOKS[variant.words[0]] if len(variant.words) == 1 and not variant.marks else _Look()


def _laid_kinds(variant: Variant, word: str) -> Kinds:
    """None of a rule that has fixed marks, and none that another rule shows in full."""
    kinds = RULES[word].marks if word in variant.words else ()
    if any(type(mark) in kinds for mark in variant.marks):
        return ()
    return tuple(kind for kind in kinds if not any(kind in ban.lifted_by for ban in variant.bans))
