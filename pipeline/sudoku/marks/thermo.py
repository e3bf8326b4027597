"""A thermometer: values rise from the bulb, which comes first."""

from typing import Any

from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.marks.shapes import Line


class Thermo(Line, Chain):
    type, code, noun, order = "thermo", 9, "thermometer", Order.FIXED

    @staticmethod
    def allows(a: Any, b: Any, size: int) -> Any:
        return a < b
