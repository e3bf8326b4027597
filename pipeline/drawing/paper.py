"""Paper sizes, in points."""

import re
from typing import NamedTuple

from pipeline.errors import RequestError, suggestion

INCH = 72.0
MILLIMETRE = INCH / 25.4
_NAMED = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_LENGTH = r"(\d{1,4}(?:[.,]\d{1,3})?)"
_SIZE = re.compile(rf"{_LENGTH}(?:in|\"|[cm]m)?[x\N{{MULTIPLICATION SIGN}}]{_LENGTH}(in|\"|[cm]m)?")
_SHORTEST, _LONGEST = 4 * INCH, 17 * INCH


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def margin(self) -> float:
        """The usual margin: half an inch on a pocket book, growing to 0.65 on a full sheet."""
        return min(max(self.width * 0.078, 0.5 * INCH), 0.65 * INCH)


def paper_named(name: str) -> Paper:
    """The paper called `a4`, `a5` or `letter`, or a trim such as `6x9` (inches) or `170x240mm`."""
    typed = "".join(name.lower().split()).removeprefix("din-").removeprefix("din")
    match = _SIZE.fullmatch(_NAMED.get(typed, typed))
    if not match:
        raise RequestError(
            f"There is no paper {name[:40]!r}.{suggestion(typed, _NAMED)} Use a4, a5, letter, "
            "or width by height, such as 6x9 (inches) or 170x240mm."
        )
    unit = {"mm": MILLIMETRE, "cm": 10 * MILLIMETRE}.get(match[3], INCH)
    width, height = (float(length.replace(",", ".")) * unit for length in match.group(1, 2))
    if not (min(width, height) >= _SHORTEST and max(width, height) <= _LONGEST):
        raise RequestError(
            f"The paper {name} is out of range: each side must be 4 to 17 inches (102 to 431 mm). "
            "A metric size ends in mm or cm."
        )
    return Paper(typed, width, height)
