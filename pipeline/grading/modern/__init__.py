"""The modern ladder: the techniques that players name, in HoDoKu's order."""

from pipeline.grading.modern.ladder import modern_ladder, modern_techniques
from pipeline.grading.modern.techniques import MODERN, OWN

__all__ = ["MODERN", "OWN", "modern_ladder", "modern_techniques"]
