"""KSudoku's saved games. In `values`, b is 1 and _ is a blank; `history` has the player's moves."""

import re
from collections.abc import Iterator

from pipeline.errors import RequestError
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.markup.tags import Tag, tags_in
from pipeline.formats.zones import rules_with_units
from pipeline.sudoku.board import Board, Cells, size_of
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.symbols import NUMBERS
from pipeline.text.decoding import Text

is_ksudoku = re.compile(r"<ksudoku[\s>]", re.IGNORECASE).search
_MOST_TAGS = 100_000
_OTHER_SHAPES = ("roxdoku", "mathdoku")


def read_ksudoku(text: Text, board: Board | None) -> Iterator[Find]:
    game: list[Tag] = []
    for tag in tags_in(text):
        if tag.name == "/game" or len(game) == _MOST_TAGS:
            yield _read(game or [tag])
            game = []
        elif game or tag.name == "game":
            game.append(tag)
    if game:
        yield Unreadable(game[0].line, "The file ends before </game>. Save it again, whole.")


def _read(game: list[Tag]) -> Find:
    named = {tag.name: tag for tag in game}
    try:
        return _draft(game, named["graph"], named["values"])
    except RequestError as error:
        return Unreadable(game[0].line, str(error))
    except (LookupError, ValueError):
        return Unreadable(game[0].line, "The KSudoku game is damaged. Save it again.")


def _draft(game: list[Tag], graph: Tag, values: Tag) -> Draft:
    kind = graph.attributes.get("specific-type", "Plain")
    letters, size = "".join(values.text.split()), int(graph.attributes["order"])
    is_other = any(shape in str(graph.attributes).lower() for shape in _OTHER_SHAPES)
    if is_other or (size_of(len(letters)) != size and graph.attributes.get("type") == "custom"):
        raise RequestError(
            f"This is KSudoku's {kind[:30]}, which is not read. Give the puzzle as rows or JSON."
        )
    labels = ["." if letter == "_" else str(ord(letter) - ord("a")) for letter in letters]
    state = ["."] * len(labels)
    for move in (tag.attributes for tag in game if tag.name == "simple-event"):
        state[int(move["index"])] = move.get("value", ".")
    draft = Draft(values.line, labels, symbols=NUMBERS, state=state)
    if not any(tag.name in ("clique", "cage", "sudokugroups") for tag in game):
        return draft if kind == "Plain" else draft._replace(rules=kind)
    return _with_units(draft, game, size)


def _with_units(draft: Draft, game: list[Tag], size: int) -> Draft:
    units = [_cells(tag, size) for tag in game if tag.name == "clique"]
    if any(len(unit) != size for unit in units):
        raise ValueError("a clique is no unit")
    walled = units[:size]
    if any(tag.attributes.get("withblocks") == "1" for tag in game):
        walled = [box.cells for box in variant_named(f"{size}x{size}").units_of_kind("box")]
    rules, regions = rules_with_units(size, walled, units, "custom-ksudoku")
    cages = [
        {"type": "cage", "cells": list(_cells(tag, size)), "value": int(tag.attributes["value"])}
        for tag in game
        if tag.name == "cage"
    ]
    words = ("killer",) * bool(cages)
    return draft._replace(rules=rules, regions=regions, marks=cages or None, words=words)


def _cells(tag: Tag, size: int) -> Cells:
    cells = sorted(set(map(int, tag.text.split())))
    if not 0 <= cells[0] <= cells[-1] < size * size:
        raise ValueError("a cell is off the grid")
    return tuple(cells)
