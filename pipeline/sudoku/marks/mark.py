"""A mark is a constraint that is drawn on a puzzle: a type, some cells, and perhaps a value."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from pipeline.sudoku.board import Board, Cells
from pipeline.sudoku.constraint import Constraint, Primitives


@dataclass(frozen=True)
class Mark(Constraint):
    type: ClassVar[str]
    """As a bank's `marks` column has it."""
    code: ClassVar[int]
    """Stands for the type in ids and in the kernel, so it never changes."""
    is_ordered: ClassVar[bool] = False
    """Whether the order of its cells has a meaning."""

    cells: Cells
    value: int | None = None

    def record(self) -> dict[str, Any]:
        return {"type": self.type, "cells": list(self.cells), "value": self.value}

    def name(self, board: Board) -> str:
        """Such as `the 15 cage at r1c1`."""
        value = "" if self.value is None else f"{self.value} "
        first = next((cell for cell in self.cells if cell in board), None)
        return f"the {value}{self.type}" + (
            "" if first is None else f" at {board.cell_name(first)}"
        )

    @property
    def reads_values(self) -> bool:
        """Whether exchanging two symbols throughout a grid could break it."""
        return True

    @abstractmethod
    def fault(self, size: int) -> str | None:
        """Why no grid with so many symbols could satisfy it, in words that follow its name."""

    @classmethod
    @abstractmethod
    def are_satisfied(cls, held: Any, values: Any) -> Any:
        """For arrays of marks: each row of `held` has what one's cells hold, and then zeros."""

    def lower(self, primitives: Primitives) -> None:
        """The kernel lowers marks itself, since it also places them. `Puzzles` hands them over."""
