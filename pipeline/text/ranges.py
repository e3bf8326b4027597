"""Ranges as people type them: `3.0-4.4`, `22-26`, `7.5-`, `-30` or one number."""

import math
import re

from pipeline.errors import RequestError, option

_NUMBER = r"\s*(\d{1,9}(?:[.,]\d{1,4})?)?\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:(-|\N{{EN DASH}}|\.\.){_NUMBER})?")


def parse_range(text: str, name: str, example: str) -> tuple[float, float]:
    """Both ends of a range. One that is left out is 0 or infinity. `name` is the option's name."""
    match = _RANGE.fullmatch(text)
    if not match or not (match[1] or match[3]):
        raise RequestError(
            f"{option(name)} takes a number or a range such as {example}, not {text!r}."
        )
    first, dash, second = match.groups()
    low = float((first or "0").replace(",", "."))
    high = float(second.replace(",", ".")) if second else math.inf if dash else low
    if low > high:
        raise RequestError(f"{option(name)} {text} runs backwards: put the lower end first.")
    return low, high


def parse_large_range(text: str, name: str, example: str) -> tuple[float, float]:
    """Like `parse_range`, for numbers in the thousands, where `1,200` and `1.200` are not 1.2."""
    return parse_range(re.sub(r"(?<=\d)[., ](?=\d{3}\b)", "", text), name, example)
