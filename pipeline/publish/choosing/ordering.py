"""The order of a section's puzzles."""

from collections.abc import Callable, Sequence
from math import inf

from pipeline.config.choosing import Order
from pipeline.publish.choosing.stock import EVERY_BAND, Choice
from pipeline.sudoku.variant import Variant


def effort_of(choice: Choice) -> float:
    """A solve that stopped short took more than its effort says, and may take any."""
    effort: float | None = choice.row["effort"]
    return effort if effort is not None and choice.row["rating_exact"] else inf


def in_order(choices: Sequence[Choice], order: Order, variants: Sequence[Variant]) -> list[Choice]:
    """A page holds one variant, so each keeps to itself. Nor can their efforts be compared."""
    is_mixed = len({choice.variant for choice in choices}) > 1

    def band(choice: Choice) -> int:
        return EVERY_BAND.index(choice.band)

    def variant(choice: Choice) -> int:
        return variants.index(choice.variant)

    def grade(choice: Choice) -> tuple[float, float]:
        return choice.row["rating"] or 0, choice.row["effort"] or 0

    keys: dict[Order, Callable[[Choice], tuple[float | str, ...]]] = {
        "effort": lambda c: (band(c) * is_mixed, variant(c), effort_of(c), band(c), *grade(c)),
        "rating": lambda c: (band(c), variant(c), *grade(c)),
        "bank": lambda c: (variant(c), c.row["place"]),
        # An id is a hash. Its end is the part that no page shows.
        "shuffled": lambda c: (variant(c), c.row["id"][::-1]),
    }
    return sorted(choices, key=keys[order])
