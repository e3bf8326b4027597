"""A variant is data: a board, its units, and the kinds of constraint that its puzzles bring."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from pipeline.errors import RequestError
from pipeline.sudoku.board import ALPHABET, ONE_GRID, Board, Cells, Place
from pipeline.sudoku.constraint import Constraint
from pipeline.sudoku.units import Unit, UnitKind, region_units

MAX_UNITS = 160


@dataclass(frozen=True)
class Variant:
    """The rules of a kind of puzzle."""

    name: str
    size: int
    units: tuple[Unit, ...]
    jigsaw: bool = False
    """Each puzzle brings regions of its own, which `with_regions` adds to the units."""
    implied: tuple[Cells, ...] = ()
    """Units that follow from the others. They speed up filling and play no part in grades."""
    corners: tuple[Place, ...] = ONE_GRID
    """The top left cell of each grid on the board."""

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(unit.cells for unit in self.units))

    @cached_property
    def board(self) -> Board:
        return Board(self.size, self.corners)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """All that a solution must satisfy."""
        return self.units

    @property
    def cell_count(self) -> int:
        return len(self.board.cells)

    @property
    def symbols(self) -> str:
        return ALPHABET[: self.size]

    def units_of_kind(self, *kinds: UnitKind) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.kind in kinds)

    def cell_name(self, cell: int) -> str:
        return self.board.cell_name(cell)

    def with_regions(self, regions: str | None) -> Self:
        """The rules of one puzzle, given a region label for each cell if this is a jigsaw."""
        if not self.jigsaw:
            if regions:
                raise RequestError(
                    f"{self.name} has no regions of its own; "
                    f"use the variant {self.size}x{self.size}-jigsaw."
                )
            return self
        if not regions:
            raise RequestError(f"A {self.name} puzzle needs a region label for each cell.")
        return replace(self, units=self.units + region_units(regions, self.size), jigsaw=False)

    def same_rules(self, other: "Variant") -> bool:
        """Whether the two differ at most in names and in the order of their units."""
        cells, other_cells = ({unit.cells for unit in v.units} for v in (self, other))
        return self.jigsaw == other.jigsaw and cells == other_cells

    def definition(self) -> dict[str, Any]:
        """The rules as plain data, as manifests and job requests carry them."""
        return {
            "name": self.name,
            "symbols": self.size,
            "width": self.board.width,
            "height": self.board.height,
            "regions_per_puzzle": self.jigsaw,
            "constraints": [
                {"type": "unit", "kind": unit.kind, "name": unit.name, "cells": list(unit.cells)}
                for unit in self.units
            ],
            "implied_units": [list(cells) for cells in self.implied],
        }

    @classmethod
    def from_definition(cls, definition: Mapping[str, Any]) -> Self:
        """The inverse of `definition`. The data may come from anywhere, so all is checked."""
        from pipeline.sudoku.definition import checked_fields  # Loads pydantic, which is slow.

        return cls(**checked_fields(definition))
