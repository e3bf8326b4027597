"""ipuz, the open JSON format for puzzles. Its zones are units, and its places [column, row]."""

import json
from collections.abc import Mapping
from itertools import product
from typing import Any

from pipeline.errors import RequestError
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.writer import BankRow, Writer
from pipeline.formats.zones import rules_with_units, with_words
from pipeline.sudoku.board import Cells, size_of, values_of
from pipeline.sudoku.catalog import diagonals, variant_named
from pipeline.sudoku.marks import Cage
from pipeline.sudoku.puzzle import PUZZLE_COLUMNS, Puzzle
from pipeline.sudoku.symbols import HEX, LETTERS, STANDARD, Symbols
from pipeline.sudoku.units import UnitKind
from pipeline.sudoku.variant import Variant

_SUDOKU = "http://ipuz.org/sudoku"
_SUBKINDS: dict[UnitKind, str] = {
    "diagonal": "diagonalsudoku",
    "window": "hypersudoku",
    "region": "jigsawsudoku",
}
_UNDERSTOOD = {"sudoku", "wordoku", "latinsquare", "killersudoku", *_SUBKINDS.values()}


def read_ipuz(document: Mapping[str, Any], line: int) -> Find:
    try:
        return _read(document, line)
    except RequestError as error:
        return Unreadable(line, str(error))
    except (AttributeError, KeyError, TypeError, ValueError):
        cause = "The ipuz has no `puzzle` of rows, or a faulty zone or cage. Correct it."
        return Unreadable(line, cause)


def _read(document: Mapping[str, Any], line: int) -> Draft:
    listed = document["kind"] if isinstance(document["kind"], list) else [document["kind"]]
    kinds = {
        kind.lower().partition("#")[0].rstrip("/").rpartition("/")[2]
        for kind in listed
        if "ipuz.org" in kind.lower()
    }
    if what := ", ".join(sorted(kinds - _UNDERSTOOD))[:60]:
        raise RequestError(f"The ipuz holds a {what!r}. Only Sudoku can be read.")
    if "killersudoku" in kinds and "cages" not in document:
        raise RequestError("The ipuz is a killer without cages. Give its `cages`.")
    rows, empty = document["puzzle"], document.get("empty", 0)
    size = len(rows)
    if not size_of(size * size) or any(len(row) != size for row in rows):
        raise RequestError("The ipuz grid is not a square of 4 to 25 rows. Correct its `puzzle`.")
    charset = tuple(str(document.get("charset") or "").upper())
    labels = [_label(cell, empty) for row in rows for cell in row]
    symbols = None
    if len(set(charset)) == size and set(map(str.upper, labels)) <= {*charset, "."}:
        named = (s for s in (STANDARD, HEX, LETTERS) if s.for_size(size) == charset)
        symbols = next(named, Symbols("".join(charset), charset))
    zones = [_zone(zone, size) for zone in document.get("zones") or []]
    has_boxes = document.get("boxes", True) and not kinds & {"latinsquare", "jigsawsudoku"}
    if not zones and "jigsawsudoku" in kinds:
        raise RequestError("The ipuz is a jigsaw without zones. Give a zone for each region.")
    rules, regions = _rules(size, kinds, has_boxes, [zone for zone in zones if len(zone) == size])
    cages = [_cage(cage, n, size) for n, cage in enumerate(document.get("cages") or [], 1)]
    if not (cages or "killersudoku" in kinds):
        return Draft(line, labels, regions, rules, symbols)
    killer = rules and with_words(rules, ("killer",))
    return Draft(line, labels, regions, killer, symbols, marks=cages)


def _cage(cage: Mapping[str, Any], number: int, size: int) -> dict[str, Any]:
    if (operator := str(cage.get("operator") or "+")) != "+":
        raise RequestError(
            f"Cage {number} has the operator {operator[:10]!r}. Only sums, with +, can be read."
        )
    places = _places(cage, size)
    for column, row in places:
        if not (1 <= column <= size and 1 <= row <= size):
            raise RequestError(
                f"Cage {number} runs off the board: there is no column {column}, row {row}, "
                "counted from 1. Correct it."
            )
    cells = [(row - 1) * size + column - 1 for column, row in places]
    return {"type": Cage.type, "cells": cells, "value": cage.get("value")}


def _label(cell: Any, empty: Any) -> str:
    if isinstance(cell, dict):
        cell = cell.get("given", cell.get("value", cell.get("cell")))
    return "." if cell in (None, "", empty) else str(cell)


def _places(group: Mapping[str, Any], size: int) -> list[Any]:
    if group.get("cells") is not None:
        return list(group["cells"])
    left, top, right, bottom = (max(0, min(end, size + 1)) for end in group["rect"])
    return list(product(range(left, right + 1), range(top, bottom + 1)))


def _pairs(cells: Cells, size: int) -> list[list[int]]:
    return [[cell % size + 1, cell // size + 1] for cell in cells]


def _zone(zone: Mapping[str, Any], size: int) -> Cells:
    places = _places(zone, size)
    if not all(1 <= number <= size for place in places for number in place):
        raise ValueError("a zone lies outside the grid")
    return tuple(sorted({(row - 1) * size + column - 1 for column, row in places}))


def _rules(
    size: int, kinds: set[str], has_boxes: bool, zones: list[Cells]
) -> tuple[Variant | None, str | None]:
    grid = f"{size}x{size}"
    ending = "-windoku" * ("hypersudoku" in kinds) + "-diagonal" * ("diagonalsudoku" in kinds)
    if not zones:
        name = grid + "-latin" * (not has_boxes) + ending
        return None if name == grid else variant_named(name), None
    both = [unit.cells for unit in diagonals(size)]
    walled = [zone for zone in zones if zone not in both]
    if has_boxes:
        walled = [unit.cells for unit in variant_named(grid).units_of_kind("box")]
    return rules_with_units(size, walled, zones + both * ("diagonalsudoku" in kinds), "custom-ipuz")


def ipuz_document(
    rules: Variant, puzzle: str, solution: str, symbols: Symbols | None
) -> dict[str, Any]:
    """One puzzle. Any unit but a row, a column or a square box is spelled out as a zone."""
    size = rules.size
    boxes = rules.units_of_kind("box")
    has_boxes = size in (4, 9, 16, 25) and {unit.cells for unit in boxes} == {
        unit.cells for unit in variant_named(f"{size}x{size}").units_of_kind("box")
    }
    implied = ("row", "column", "box") if has_boxes else ("row", "column")
    zones = [unit for unit in rules.units if unit.kind not in implied]
    subkinds = [name for kind, name in _SUBKINDS.items() if rules.units_of_kind(kind)]
    if not rules.units_of_kind("box", "region"):
        subkinds.insert(0, "latinsquare")
    subkinds += ["killersudoku"] * bool(rules.mark_kinds)
    symbols = symbols or STANDARD
    labels = symbols.for_size(size)
    empty = "." if "0" in labels else 0
    cells = [empty, *(int(label) if label.isdecimal() else label for label in labels)]
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": [f"{_SUDOKU}#1", *(f"{_SUDOKU}/{name}#1" for name in subkinds)],
        "boxes": has_boxes,
        "empty": empty,
    }
    if not symbols.is_wide(size):
        document["charset"] = "".join(labels)
    for key, text in (("puzzle", puzzle), ("solution", solution)):
        values = [cells[value] for value in values_of(text)]
        document[key] = [values[start : start + size] for start in range(0, len(values), size)]
    if zones:
        document["zones"] = [
            {"cells": _pairs(unit.cells, size)}
            | ({} if unit.is_box else {"style": {"highlight": True}})
            for unit in zones
        ]
    if rules.mark_kinds:
        document |= {"cageborder": "dashed", "showoperators": False}
        document["cages"] = [
            {"cells": _pairs(cage.cells, size)}
            | ({} if cage.value is None else {"value": cage.value, "operator": "+"})
            for cage in rules.marks
        ]
    return document


class IpuzWriter(Writer):
    name, suffix, takes_symbols = "ipuz", ".ipuz", True
    columns = ("id", *PUZZLE_COLUMNS, "solution", "difficulty")

    def can_carry(self) -> bool:
        return not self.variant.board.has_several_grids and self.variant.words in ((), ("killer",))

    def line(self, row: BankRow) -> str:
        rules = Puzzle.from_row(self.variant, row).rules
        document = ipuz_document(rules, row["puzzle"], row["solution"], self.symbols)
        band = {"difficulty": row["difficulty"]} if row["difficulty"] else {}
        return json.dumps({**document, "uniqueid": row["id"], **band}, separators=(",", ":"))
