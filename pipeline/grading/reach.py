"""The bands that each built-in variant reaches, as `python -m benchmarks.reach` measures them."""

from pipeline.grading.bands import BANDS
from pipeline.sudoku.symmetry import DEFAULT_SYMMETRY

# With the default symmetry, and then what other clues add. Any other variant reaches all five.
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


def bands_reached(name: str, symmetry: str = DEFAULT_SYMMETRY) -> tuple[str, ...]:
    """Exact for the default symmetry and for none; the others reach at most as far as none."""
    if name not in _REACH:
        return BANDS
    usual, further = map(str.split, _REACH[name])
    return tuple(b for b in BANDS if b in usual or (b in further and symmetry != DEFAULT_SYMMETRY))
