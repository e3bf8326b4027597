"""The base class for writing another program's format, one puzzle at a time."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from pipeline.errors import RequestError, option
from pipeline.sudoku.catalog import box_shapes, variant_named
from pipeline.sudoku.marks import Mark
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import STANDARD, Symbols
from pipeline.sudoku.variant import Variant

BankRow = Mapping[str, Any]


class Writer(ABC):
    """Writes each row of one bank as a line of text."""

    name: str
    suffix = ".txt"
    columns: tuple[str, ...] = ("puzzle",)
    """The columns of a row that it reads."""
    takes_symbols = False
    head = foot = ""
    fields: tuple[tuple[str, str, str], ...] = ()
    """If it is CSV, each column's name, Arrow type and meaning, for a data set's card."""

    def __init__(self, variant: Variant, symbols: Symbols) -> None:
        self.variant = variant
        self.symbols = standard_if_same(symbols, variant.size)
        if not self.can_carry():
            raise RequestError(
                f"{option('format', self.name)} cannot carry the rules of {variant.name}, so other "
                f"programs would take the puzzles for something else. Use jsonl or csv, or "
                "sudokupad to play them."
            )
        if not (self.symbols is STANDARD or self.takes_symbols):
            raise RequestError(
                f"{option('format', self.name)} has fixed symbols. "
                f"Leave out {option('symbols')}, or use lines, csv, jsonl or ipuz."
            )

    def can_carry(self) -> bool:
        """Whether the format can state the variant.

        Most formats say nothing of rules, which leaves only those that the size implies.
        """
        size = self.variant.size
        return bool(box_shapes(size)) and self.variant.same_rules(variant_named(f"{size}x{size}"))

    @abstractmethod
    def line(self, row: BankRow) -> str: ...

    def warnings(self) -> list[str]:
        """Warnings about the rows that it has spelled, where a user might count on more."""
        return []

    def refusal(self, what: str) -> RequestError:
        """The error for a puzzle that has more than the format can say."""
        return RequestError(
            f"{option('format', self.name)} cannot carry {what}. Use jsonl, csv or ipuz."
        )

    def cage_of_each_cell(self, puzzle: Puzzle) -> list[Mark | None]:
        """Each cell's cage, for formats that give a cell one cage at most, and each cage a sum."""
        board = self.variant.board
        cages: list[Mark | None] = [None] * board.area
        for cage in puzzle.marks:
            if cage.value is None:
                raise self.refusal(f"a cage with no sum, such as {cage.name(board)}")
            for cell in cage.cells:
                if cages[cell]:
                    raise self.refusal(f"cages that overlap, as at {board.cell_name(cell)}")
                cages[cell] = cage
        return cages


def standard_if_same(symbols: Symbols, size: int) -> Symbols:
    return STANDARD if symbols.for_size(size) == STANDARD.for_size(size) else symbols


def with_zeros(row: BankRow) -> str:
    return str(row["puzzle"]).replace(".", "0")
