"""What makes a puzzle a lesson in one technique."""

from pipeline.grading.bands import BAND_FLOORS
from pipeline.grading.ladders import techniques_by_name
from pipeline.grading.techniques import EXPLAINER
from pipeline.kernel.generation import Lesson
from pipeline.sudoku.variant import Variant

# Players learn singles, locked candidates, pairs and triples before fish, whatever their ratings.
_FISH = {t.name for t in EXPLAINER if t.finder == "fish"}
_BASICS = {t.name for t in EXPLAINER if t.lowest <= 4.0} - _FISH


def lesson_in(name: str, variant: Variant) -> Lesson:
    techniques = techniques_by_name(variant)
    names = tuple(techniques)
    earlier, later = names[: names.index(name)], names[names.index(name) + 1 :]
    if name in _BASICS:
        return Lesson(name, barred=(*later, *_FISH.intersection(earlier)), rivals=())
    later_basics = tuple(each for each in later if each in _BASICS)
    has_rivals = later_basics and techniques[name].lowest >= BAND_FLOORS["hard"]
    return Lesson(name, later, (*earlier, *later_basics) if has_rivals else ())
