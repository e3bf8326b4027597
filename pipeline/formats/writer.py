"""What every format that `export` writes must say: what it can carry, and how it spells a row."""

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
    """Spells the rows of one bank, each as a whole line."""

    name: str
    suffix = ".txt"
    columns: tuple[str, ...] | None = ("puzzle",)
    """What it needs of a row; None for everything."""
    takes_symbols = False
    head = foot = ""

    def __init__(self, variant: Variant, symbols: Symbols) -> None:
        self.variant = variant
        is_standard = symbols.for_size(variant.size) == STANDARD.for_size(variant.size)
        self.symbols = STANDARD if is_standard else symbols
        if not self.can_carry():
            raise RequestError(
                f"{option('format', self.name)} cannot carry the rules of {variant.name}, so other "
                f"programs would take the puzzles for something else. Use jsonl or csv, or "
                "sudokupad to play them."
            )
        if not (is_standard or self.takes_symbols):
            raise RequestError(
                f"{option('format', self.name)} has fixed symbols. "
                f"Leave out {option('symbols')}, or use lines, csv, jsonl or ipuz."
            )

    def can_carry(self) -> bool:
        """Most formats say nothing of rules, which leaves only those that the size implies."""
        size = self.variant.size
        return bool(box_shapes(size)) and self.variant.same_rules(variant_named(f"{size}x{size}"))

    @abstractmethod
    def line(self, row: BankRow) -> str: ...

    def refusal(self, what: str) -> RequestError:
        """For a puzzle that has more than the format can say."""
        return RequestError(
            f"{option('format', self.name)} cannot carry {what}. Use jsonl, csv or ipuz."
        )

    def cage_of_each_cell(self, puzzle: Puzzle) -> list[Mark | None]:
        """For formats that give a cell one cage at most, and each cage a sum."""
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


class RecordWriter(Writer):
    """Every column of the bank, and the symbols if they are not the bank's."""

    columns, takes_symbols = None, True

    def can_carry(self) -> bool:
        return True

    def record(self, row: BankRow) -> BankRow:
        if not self.variant.mark_kinds:
            row = {name: value for name, value in row.items() if name != "marks"}
        if self.symbols is STANDARD:
            return row
        size = self.variant.size
        grids = {name: self.symbols.spell(row[name], size) for name in ("puzzle", "solution")}
        return {**row, **grids, "symbols": self.symbols.name_at(size)}


def with_zeros(row: BankRow) -> str:
    return str(row["puzzle"]).replace(".", "0")
