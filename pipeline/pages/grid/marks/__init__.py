"""How each kind of mark is drawn and explained, a module for each."""

from pipeline.pages.grid.marks.cage import CageDrawing
from pipeline.pages.grid.marks.mark import MarkDrawing
from pipeline.sudoku.marks import Cage, Mark
from pipeline.sudoku.variant import Variant

_DRAWINGS: dict[type[Mark], type[MarkDrawing]] = {Cage: CageDrawing}


def drawings_of(variant: Variant) -> dict[type[Mark], type[MarkDrawing]]:
    """For the kinds of mark that its puzzles can have."""
    return {kind: _DRAWINGS[kind] for kind in (*variant.mark_kinds, *map(type, variant.marks))}


def is_tinted(variant: Variant, tint: bool) -> bool:
    """Whether the marks take the shade that would otherwise go to units."""
    return tint and any(drawing.takes_tint for drawing in drawings_of(variant).values())
