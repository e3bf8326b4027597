"""Which puzzles need a technique."""

import numpy as np
from numpy.typing import NDArray

from pipeline.grading.ladders import ladder_of
from pipeline.grading.repertoire import EXPLAINER_LADDER, techniques_called
from pipeline.kernel import rate
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant


def technique_of(name: str, variant: Variant) -> str:
    """As a ladder spells it; the easiest, if the name stands for several."""
    return techniques_called(name, variant, EXPLAINER_LADDER)[1][0]


def needing(technique: str, puzzles: Puzzles) -> NDArray[np.bool_]:
    """Whose solves use it: on Explainer's ladder if it is there, and else on the modern one."""
    repertoire, names = techniques_called(technique, puzzles.variant, EXPLAINER_LADDER)
    shallow = ladder_of(puzzles.variant)
    ladder = shallow if set(names) <= set(shallow.names) else repertoire.ladder
    counts = rate(puzzles, ladder).counts
    return np.asarray(counts[:, [ladder.names.index(name) for name in names]].any(axis=1))
