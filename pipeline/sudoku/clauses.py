"""SAT encodings that several kinds of constraint share."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from pipeline.sudoku.board import Cells
from pipeline.sudoku.constraint import Formula, Table

State = TypeVar("State", bound=Hashable)


def add_pair_table(formula: Formula, pair: Cells, table: Table) -> None:
    """Adds clauses so that the two cells hold a pair of values that the table allows."""
    values = range(1, len(table) + 1)
    allowed = [(a, b) for a in values for b in values if table[a - 1] >> b - 1 & 1]
    for own, other in ((0, 1), (1, 0)):
        for value in values:
            partners = (
                formula.holds(pair[other], two[other]) for two in allowed if two[own] == value
            )
            formula.at_least_one([-formula.holds(pair[own], value), *partners])


def add_automaton(
    formula: Formula,
    cells: Cells,
    size: int,
    start: State,
    step: Callable[[State, int], State],
    end: State,
) -> None:
    """Adds clauses so that the cells' values, in order, lead from state `start` to `end`.

    `step` gives the next state from a state and a value.
    """
    layers: list[list[tuple[State, int, State]]] = []
    states = [start]
    for cell in cells:
        values = [value for value in range(1, size + 1) if formula.may_hold(cell, value)]
        layers.append([(state, value, step(state, value)) for state in states for value in values])
        states = list(dict.fromkeys(after for _, _, after in layers[-1]))
    # Work backwards, so that only moves which can reach the end get a variable.
    later = {end: formula.new()}
    formula.at_least_one([later[end]])
    for cell, layer in zip(cells[::-1], layers[::-1], strict=True):
        moves = [move for move in layer if move[2] in later]
        earlier = {state: formula.new() for state in dict.fromkeys(move[0] for move in moves)}
        uses: dict[int, list[int]] = {name: [] for name in (*earlier.values(), *later.values())}
        uses |= {formula.holds(cell, value): [] for _, value, _ in layer}
        for before, value, after in moves:
            move = formula.new()
            for part in (earlier[before], formula.holds(cell, value), later[after]):
                formula.at_least_one([-move, part])
                uses[part].append(move)
        for part, users in uses.items():
            formula.at_least_one([-part, *users])
        later = earlier
