"""A puzzle's id: a hash of its rules and clues. It never changes between releases."""

from functools import cache, lru_cache
from hashlib import blake2b
from operator import itemgetter

from pipeline.sudoku.board import Cells
from pipeline.sudoku.mark_arrays import canonical_bytes, from_marks
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant


def puzzle_ids(puzzles: Puzzles) -> list[str]:
    """Each puzzle's id: BLAKE2b-128, in hex, of its sorted units, a line each, and its clues.

    The words of further rules, and the marks, follow only if there are any.
    """
    variant, marks = puzzles.variant, puzzles.all_marks()
    lines, shared = _shared(variant)
    if puzzles.regions is None:
        hashes = [shared.copy() for _ in range(len(puzzles))]
    else:
        maps = puzzles.texts(puzzles.regions)
        hashes = [_hash(lines | _region_lines(regions, variant.size)) for regions in maps]
    endings = [b""] * len(puzzles) if marks is None else canonical_bytes(marks)
    for hashed, clues, ending in zip(hashes, puzzles.texts(), endings, strict=True):
        hashed.update(clues.encode() + _words(variant) + ending)
    return [hashed.hexdigest() for hashed in hashes]


@lru_cache(maxsize=32)
def rules_id(variant: Variant) -> str:
    """The id of a variant's rules: the same hash as a puzzle's id, without any clues."""
    hashed = _shared(variant)[1].copy()
    hashed.update(_words(variant) + b"".join(canonical_bytes(from_marks([variant.marks]))))
    return hashed.hexdigest()


def _words(variant: Variant) -> bytes:
    return f"\n{' '.join(variant.words)}\n".encode() if variant.words else b""


@lru_cache(maxsize=32)
def _shared(variant: Variant) -> tuple[dict[Cells, str], blake2b]:
    """The line for each of the variant's units, and their hash, which every id starts from."""
    lines = {unit.cells: _line(unit.cells, variant.board.area) for unit in variant.units}
    return lines, _hash(lines)


def _region_lines(regions: str, size: int) -> dict[Cells, str]:
    by_label = sorted(range(len(regions)), key=regions.__getitem__)
    units = zip(*[iter(by_label)] * size, strict=True)
    return {cells: _line(cells, len(regions)) for cells in units}


@cache
def _numerals(count: int) -> list[str]:
    return list(map(str, range(count)))


def _line(cells: Cells, area: int) -> str:
    return ",".join(itemgetter(*cells)(_numerals(area))) + "\n"


def _hash(lines: dict[Cells, str]) -> blake2b:
    return blake2b("".join(lines[cells] for cells in sorted(lines)).encode(), digest_size=16)
