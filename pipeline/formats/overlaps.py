"""Joins the separate grids of a board, such as a samurai, by the clues in their shared boxes."""

from functools import cache, lru_cache, partial
from itertools import combinations, permutations, takewhile
from operator import itemgetter

from pipeline.formats.finds import Draft, Find, Unreadable
from pipeline.formats.gaps import AREAS, BUILT_IN, NO_CLUE
from pipeline.sudoku.board import BLANK, GAP, Board
from pipeline.sudoku.catalog import variant_named

_BOARDS = sorted(BUILT_IN, key=lambda board: -len(board.corners))
MOST_GRIDS = len(_BOARDS[0].corners)
_MOST_IN_ANY_ORDER = 5  # More grids than this must come row by row, or column by column.
_MOST_SEARCHED = 30  # After so many lone puzzles, the rest are taken for a plain list.
_FEWEST_AT_FIRST, _FEWEST_LATER = 2, 5  # Shared clues. In a list, a few may agree by chance.
_BOXES = [itemgetter(*box.cells) for box in variant_named("9x9").units_of_kind("box")]

_Grid = tuple[str, ...]


def with_boards(finds: list[Find], asked: Board | None, is_start: bool = False) -> list[Find]:
    """The finds, with one in place of each run of grids that make a board."""
    done, at, lone = list[Find](), 0, 0
    while at < len(finds) - 1 and lone < _MOST_SEARCHED:
        fewest = _FEWEST_AT_FIRST if is_start and not lone else _FEWEST_LATER
        find, count = _board_from(finds[at : at + MOST_GRIDS], asked, fewest) or (finds[at], 1)
        done.append(find)
        at, lone = at + count, 0 if len(find[1]) in AREAS else lone + 1
    return done + finds[at:]


def _board_from(finds: list[Find], asked: Board | None, fewest: int) -> tuple[Find, int] | None:
    """The board that the first finds make, and how many finds it takes.

    If the user or the file names the board, its shared clues need not bear it out.
    """
    if not isinstance(first := finds[0], Draft) or first.regions or first.marks:
        return None
    said = f"{first.rules} {first.words}".lower()
    named = asked or next((board for board, name in BUILT_IN.items() if name in said), None)
    alike = takewhile(lambda find: len(find[1]) == (named.size if named else 9) ** 2, finds)
    grids = [_grid(tuple(find.labels)) for find in alike if isinstance(find, Draft)]
    if not (named or _share_a_box(grids, fewest)):
        return None
    for board in [named] if named else _BOARDS:
        if 1 < (count := len(board.corners)) <= len(set(grids[:count])):
            orders = ([grids[n] for n in order] for order in _orders(board))
            best = min(orders, key=partial(_compared, board=board))
            differing, lacking, agreeing = map(abs, _compared(best, board))
            slips = 1 if count > 2 else 0  # One mistake is outweighed by the other shared boxes.
            if named or (agreeing >= max(fewest, count) and differing + lacking <= slips):
                return _joined(first, best, board), count
    return None


@lru_cache(maxsize=64)
def _grid(labels: _Grid) -> _Grid:
    return tuple(BLANK if label in NO_CLUE else label for label in labels)


@lru_cache(maxsize=64)
def _boxes(grid: _Grid) -> dict[_Grid, int]:
    return {box(grid): place for place, box in enumerate(_BOXES)}


def _share_a_box(grids: list[_Grid], fewest: int) -> bool:
    """Whether a box with clues in one of the first two grids is elsewhere in another grid."""
    boxes = list(map(_boxes, grids))
    pairs = ((own, other) for own in boxes[:2] for other in boxes if other is not own)
    shared = (box for own, other in pairs for box in own.keys() & other if own[box] != other[box])
    return any(len(box) - box.count(BLANK) >= min(fewest, 3) for box in shared)


def _orders(board: Board) -> list[tuple[int, ...]]:
    """The orders to try.

    Each says which of the file's grids lies at each of the board's corners.
    """
    if len(board.corners) <= _MOST_IN_ANY_ORDER:
        return list(permutations(range(len(board.corners))))
    by_columns = sorted(board.corners, key=lambda corner: corner[::-1])
    return [tuple(map(corners.index, board.corners)) for corners in (board.corners, by_columns)]


@cache
def _shared(board: Board) -> list[tuple[int, int, int, int]]:
    """For each cell that two grids share: one grid and its place there, then the other's."""
    pairs = combinations(enumerate(board.grids), 2)
    return [(a, g.index(c), b, h.index(c)) for (a, g), (b, h) in pairs for c in set(g) & set(h)]


def _compared(grids: list[_Grid], board: Board) -> tuple[int, int, int]:
    """How many shared clues differ, how many one grid lacks, and minus how many agree."""
    pairs = [{grids[a][here], grids[b][there]} for a, here, b, there in _shared(board)]
    kinds = [(len(pair), BLANK in pair) for pair in pairs]
    return kinds.count((2, False)), kinds.count((2, True)), -kinds.count((1, False))


def _joined(first: Draft, grids: list[_Grid], board: Board) -> Find:
    labels = [GAP] * board.area
    for cell, label in zip(sum(board.grids, ()), sum(grids, ()), strict=True):
        if labels[cell] in (GAP, BLANK):
            labels[cell] = label
        elif label not in (BLANK, labels[cell]):
            cause = f"These grids make a {BUILT_IN.get(board, 'board')}, but two of them differ"
            return Unreadable(first.line, f"{cause} at {board.cell_name(cell)}. Correct one.")
    return first._replace(labels=labels, mention=None)
