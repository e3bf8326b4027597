"""Which bands a variant's puzzles can reach, and which techniques they can never need."""

from pipeline.grading.bands import BANDS
from pipeline.grading.lessons import MODERN_NAMES
from pipeline.grading.techniques import EXPLAINER, Technique
from pipeline.sudoku.symmetry import DEFAULT_SYMMETRY
from pipeline.sudoku.variant import Variant

# As `python -m benchmarks.reach` measures them: with the default symmetry, and then what other
# clues add. Any other variant reaches all five.
_REACH = {
    "4x4": ("easy", ""),
    "4x4-diagonal": ("easy", "medium"),
    "4x4-latin": ("easy", ""),
    "4x4-latin-diagonal": ("easy", "hard"),
    "4x4-killer": ("easy", ""),
    "5x5-latin": ("easy expert", "extreme"),
    "5x5-latin-diagonal": ("easy expert", "medium hard"),
    "5x5-jigsaw-diagonal": ("easy medium hard expert", ""),
    "6x6": ("easy medium hard expert", ""),
    "6x6-2x3": ("easy medium hard expert", ""),
    "6x6-composite": ("easy medium hard expert", ""),
    # These have harder puzzles, but the search seldom finds one in time.
    "9x9-kropki": ("easy medium hard expert", ""),
    "12x12-killer": ("easy medium hard expert", ""),
    "14x14-killer": ("easy medium hard expert", ""),
    "15x15-killer": ("easy medium hard expert", ""),
    "16x16-killer": ("easy medium hard", "expert"),
}

_NEED_A_THIRD_UNIT = ("kite", "empty-rectangle", "finned-fish", "sue-de-coq")


def bands_reached(name: str, symmetry: str = DEFAULT_SYMMETRY) -> tuple[str, ...]:
    """The bands in which puzzles of the named variant can be generated.

    This is exact for the default symmetry and for none. Other symmetries may reach fewer bands.
    """
    if name not in _REACH:
        return BANDS
    usual, further = map(str.split, _REACH[name])
    return tuple(b for b in BANDS if b in usual or (b in further and symmetry != DEFAULT_SYMMETRY))


def why_never_needed(technique: Technique, variant: Variant) -> str | None:
    """Why no puzzle of the variant needs the technique, or None if that is not known."""
    finder, lines = technique.finder, variant.units_of_kind("row", "column")
    # In a smaller grid, the rest of the unit or of the lines makes a pattern that comes earlier on
    # the ladder.
    least_size = 2 * technique.size + (finder == "hidden-set")
    if finder in ("naked-set", "hidden-set", "fish", "finned-fish") and variant.size < least_size:
        return f"below {least_size}x{least_size}, an easier step always does the same"
    needs_boxes = finder.endswith(("pointing", "claiming", "line-single"))
    if needs_boxes and technique in EXPLAINER and variant.units == lines and not variant.jigsaw:
        return "it has no boxes"
    if technique.name in MODERN_NAMES and not {*bands_reached(variant.name, "none")} - {*BANDS[:2]}:
        return "the grid is too small to need such steps"
    if finder in _NEED_A_THIRD_UNIT and variant.units == lines and not variant.jigsaw:
        return "it has no boxes"
    if finder == "direct-claiming" and _has_only_small_boxes(variant):
        return "with three boxes to a line or fewer, direct-pointing always comes first"
    return None


def _has_only_small_boxes(variant: Variant) -> bool:
    boxes = variant.units_of_kind("box")
    if not boxes or len(variant.units) > 3 * variant.size:
        return False
    return all(
        len(set(side)) <= 3 for side in zip(*map(variant.board.place, boxes[0].cells), strict=True)
    )
