"""What makes a puzzle a lesson in one technique."""

from pipeline.grading.bands import BAND_FLOORS
from pipeline.grading.ladders import techniques_by_name
from pipeline.grading.modern import OWN, modern_ladder, modern_techniques
from pipeline.grading.techniques import EXPLAINER, Technique
from pipeline.kernel.generation import Course, LessonAim
from pipeline.sudoku.variant import Variant

# Players learn singles, locked candidates, pairs and triples before fish, whatever their ratings.
_FISH = {t.name for t in EXPLAINER if t.finder == "fish"}
_BASICS = {t.name for t in EXPLAINER if t.lowest <= 4.0} - _FISH

MODERN_NAMES = frozenset(technique.name for technique in OWN)
"""Those that only the modern ladder has."""
MODERN_FLOOR = 4.2
"""The least that a puzzle with one of them rates: all of Explainer's easier steps come first."""


def teachable(variant: Variant) -> dict[str, Technique]:
    """The techniques of both ladders. A name that is on both has Explainer's meaning."""
    modern = {t.name: t for t in modern_techniques(variant) if t.name in MODERN_NAMES}
    return techniques_by_name(variant) | modern


def usual_rating(name: str, variant: Variant) -> float:
    """Explainer lacks the modern steps, and mostly takes a chain in the place of one."""
    if name not in MODERN_NAMES:
        return techniques_by_name(variant)[name].lowest
    return BAND_FLOORS["extreme" if name == "als-xz" else "expert"]


def modern_course(required: tuple[str, ...], hardest: str | None, variant: Variant) -> Course:
    ladder = modern_ladder(variant)
    end = ladder.names.index(hardest) + 1 if hardest in MODERN_NAMES else None
    return Course(ladder, ladder.names[:end], tuple(n for n in required if n in MODERN_NAMES))


def lesson_in(name: str, variant: Variant) -> LessonAim:
    techniques = techniques_by_name(variant)
    names = tuple(techniques)
    earlier, later = names[: names.index(name)], names[names.index(name) + 1 :]
    if name in _BASICS:
        return LessonAim(name, barred=(*later, *_FISH.intersection(earlier)), rivals=())
    later_basics = tuple(each for each in later if each in _BASICS)
    has_rivals = later_basics and techniques[name].lowest >= BAND_FLOORS["hard"]
    return LessonAim(name, later, (*earlier, *later_basics) if has_rivals else ())
