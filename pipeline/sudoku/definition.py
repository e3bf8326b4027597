"""Checking a variant's rules that come as plain data, from a manifest, a job or a user's file."""

from collections.abc import Mapping
from typing import Any, Self, get_args

from pydantic import BaseModel, Field, StrictInt, ValidationError, field_validator, model_validator

from pipeline.errors import RequestError
from pipeline.sudoku.board import MAX_SIZE, MIN_SIZE, Board
from pipeline.sudoku.units import Unit, UnitKind
from pipeline.sudoku.variant import MAX_UNITS
from pipeline.validation import describe


class _Constraint(BaseModel, coerce_numbers_to_str=True):
    type: str
    kind: UnitKind
    name: str
    cells: list[StrictInt]

    @field_validator("type")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name != "unit":
            raise ValueError(f"constraints of type {name!r} need a newer pipeline")
        return name

    @field_validator("kind", mode="before")
    @classmethod
    def _or_extra(cls, kind: object) -> object:
        """A unit of a later release's kind is still a unit."""
        return kind if kind in get_args(UnitKind) else "extra"


class _Definition(BaseModel, coerce_numbers_to_str=True):
    name: str
    symbols: StrictInt = Field(ge=MIN_SIZE, le=MAX_SIZE)
    width: int
    height: int
    regions_per_puzzle: bool | None = False
    constraints: list[_Constraint]
    implied_units: list[list[StrictInt]] = []

    @model_validator(mode="after")
    def _fits_its_board(self) -> Self:
        board, units = Board(self.symbols), [sorted(unit.cells) for unit in self.constraints]
        if (self.width, self.height) != (board.width, board.height):
            raise ValueError("the width and the height are not those of its grids")
        if len(units) + len(self.implied_units) > MAX_UNITS:
            raise ValueError(f"a variant has {MAX_UNITS} units at most")
        on_board = set(board.cells)
        for cells in (*units, *self.implied_units):
            if not len(cells) == len(on_board.intersection(cells)) == board.size:
                raise ValueError(f"a unit must have {board.size} different cells of the board")
        rows, columns = zip(*map(board.lines, board.grids), strict=True)
        lines = list(dict.fromkeys(line for each in (*rows, *columns) for line in each))
        if list(map(tuple, units[: len(lines)])) != lines:
            raise ValueError("the rows and then the columns must come first")
        return self


def checked_fields(data: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of the Variant that `Variant.definition` gave this data."""
    try:
        rules = _Definition.model_validate(data)
    except ValidationError as error:
        cause = describe(error, _Definition)[0]
        raise RequestError(f"The variant's rules cannot be read: {cause}") from None
    return {
        "name": rules.name,
        "size": rules.symbols,
        "units": tuple(Unit(u.kind, u.name, tuple(sorted(u.cells))) for u in rules.constraints),
        "jigsaw": bool(rules.regions_per_puzzle),
        "implied": tuple(tuple(sorted(cells)) for cells in rules.implied_units),
    }
