"""The C++ hot loops behind typed Python. Calls take whole batches and release the GIL."""

from typing import TYPE_CHECKING

from pipeline.kernel._native import StoppedError, StopSwitch, check_stop
from pipeline.lazy import loader_of

if TYPE_CHECKING:
    from pipeline.kernel.generation import ENGINE_VERSION, Aim, Attempts, generate
    from pipeline.kernel.ladder import Ladder
    from pipeline.kernel.levels import vector_level, vector_levels
    from pipeline.kernel.proof import Found, fingerprints, search
    from pipeline.kernel.rating import Grades, rate

__all__ = [
    "ENGINE_VERSION",
    "Aim",
    "Attempts",
    "Found",
    "Grades",
    "Ladder",
    "StopSwitch",
    "StoppedError",
    "check_stop",
    "fingerprints",
    "generate",
    "rate",
    "search",
    "vector_level",
    "vector_levels",
]

# A lone puzzle is solved without NumPy, which most of these load.
_HOMES = {
    "generation": ("ENGINE_VERSION", "Aim", "Attempts", "generate"),
    "ladder": ("Ladder",),
    "levels": ("vector_level", "vector_levels"),
    "proof": ("Found", "fingerprints", "search"),
    "rating": ("Grades", "rate"),
}

if not TYPE_CHECKING:
    __getattr__ = loader_of(__name__, _HOMES)
