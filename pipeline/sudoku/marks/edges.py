"""Marks between two neighbours: dots, X and V, and signs."""

from typing import Any

from pipeline.sudoku.marks.chain import Chain
from pipeline.sudoku.marks.mark import Order
from pipeline.sudoku.marks.shapes import OnEdge


class White(OnEdge, Chain):
    type, code, noun = "white", 2, "white dot"

    @staticmethod
    def allows(a: Any, b: Any, size: int) -> Any:
        return abs(a - b) == 1


class Black(OnEdge, Chain):
    type, code, noun = "black", 3, "black dot"

    @staticmethod
    def allows(a: Any, b: Any, size: int) -> Any:
        return (a == 2 * b) | (b == 2 * a)


class X(OnEdge, Chain):
    type, code, noun = "x", 4, "X"

    @staticmethod
    def allows(a: Any, b: Any, size: int) -> Any:
        return a + b == 10


class V(OnEdge, Chain):
    type, code, noun = "v", 5, "V"

    @staticmethod
    def allows(a: Any, b: Any, size: int) -> Any:
        return a + b == 5


class Less(OnEdge, Chain):
    """The first cell is the smaller."""

    type, code, noun, order = "less", 6, "less-than sign", Order.FIXED

    @staticmethod
    def allows(a: Any, b: Any, size: int) -> Any:
        return a < b
