"""A puzzle's id: a hash of its rules and clues. It never changes between releases."""

from collections.abc import Iterable
from functools import cache, lru_cache
from hashlib import blake2b
from operator import itemgetter

from pipeline.sudoku.board import Cells
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.variant import Variant


def puzzle_ids(puzzles: Iterable[Puzzle]) -> list[str]:
    """BLAKE2b-128, in hex, of the units in sorted order, a line each, and then the puzzle."""
    return list(map(_id, puzzles))


def _id(puzzle: Puzzle) -> str:
    lines, hashed = _shared(puzzle.variant)
    hashed = _hash(lines | _region_lines(puzzle)) if puzzle.regions else hashed.copy()
    hashed.update(puzzle.clues.encode())
    return hashed.hexdigest()


@lru_cache(maxsize=32)
def _shared(variant: Variant) -> tuple[dict[Cells, str], blake2b]:
    lines = {unit.cells: _line(unit.cells, variant.board.area) for unit in variant.units}
    return lines, _hash(lines)


def _region_lines(puzzle: Puzzle) -> dict[Cells, str]:
    regions = puzzle.regions or ""
    by_label = sorted(range(len(regions)), key=regions.__getitem__)
    units = zip(*[iter(by_label)] * puzzle.variant.size, strict=True)
    return {cells: _line(cells, len(regions)) for cells in units}


@cache
def _numerals(count: int) -> list[str]:
    return list(map(str, range(count)))


def _line(cells: Cells, area: int) -> str:
    return ",".join(itemgetter(*cells)(_numerals(area))) + "\n"


def _hash(lines: dict[Cells, str]) -> blake2b:
    return blake2b("".join(lines[cells] for cells in sorted(lines)).encode(), digest_size=16)
