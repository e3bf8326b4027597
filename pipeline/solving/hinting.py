"""What to tell a player about a position that has been judged: a step, or what went wrong."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pipeline.grading.explanation import Step
from pipeline.grading.hints import HintRequest, Uniqueness, next_steps
from pipeline.solving.answer import Answer
from pipeline.solving.judging import judge
from pipeline.sudoku.board import BLANK, values_of
from pipeline.sudoku.candidate_grid import CandidateGrid
from pipeline.sudoku.entry import Entry
from pipeline.sudoku.position import Position, mask_of
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import Symbols
from pipeline.text.series import series

_MOST_NAMED = 8


class Mistake(NamedTuple):
    """A cell in which the player has gone wrong."""

    cell: int
    symbol: str
    type: Literal["placed", "struck"]
    """Whether a wrong symbol was placed, or the true one was struck."""


@dataclass(frozen=True)
class Hint:
    """The next steps in a position, or the mistakes that leave it without a solution."""

    status: str
    """The position's status, as `check` gives it. It is `none` after a mistake."""
    steps: tuple[Step, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    message: str | None = None
    """What is wrong, why there is no step, or a remark to go with the steps."""
    solved: bool = False
    candidates: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    """Each cell's candidates before the steps are taken."""

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.message, *map(str, self.steps))))


def _position_of(answer: Answer) -> Position:
    return answer.entry.position or Position.unplayed(answer.puzzle)


def hint_for(answer: Answer, request: HintRequest, symbols: Symbols) -> Hint:
    """The hint for a judged position. With several solutions, its steps hold in all of them."""
    if not answer.entry.puzzle:
        return Hint(answer.status, message=answer.error)
    position, variant = _position_of(answer), answer.puzzle.variant
    labels, names = symbols.for_size(variant.size), request.techniques(variant)[1]
    if answer.status not in ("unique", "multiple"):
        mistakes = _mistakes(position, labels) if answer.entry.position else ()
        message = _in_words(mistakes, position.puzzle) if mistakes else answer.error
        return Hint(answer.status, mistakes=mistakes, message=message)
    grid, uniqueness = CandidateGrid.of(position), _uniqueness(answer, position)
    solved = position.filled.is_finished
    steps = () if solved else next_steps(grid, position.notes, uniqueness, request, symbols)
    remarks = [answer.error, _about_notes(position, answer)]
    if solved:
        remarks = ["The puzzle is solved."]
    elif not steps:
        what = series(names, "or") if request.technique else "step that any technique finds"
        remarks.append(f"This position has no {what}.")
    elif answer.error:
        remarks.append("What follows holds in all of them.")
    left = tuple(tuple(labels[x] for x in grid.symbols(c)) for c in range(variant.board.area))
    message = " ".join(filter(None, remarks)) or None
    return Hint(answer.status, steps, (), message, solved, left)


def grid_of(answer: Answer, hint: Hint, labels: tuple[str, ...]) -> CandidateGrid:
    """The grid in which the hint's steps are taken. `labels` are the hint's symbols."""
    masks = tuple(mask_of(labels.index(x) + 1 for x in left) for left in hint.candidates)
    return CandidateGrid.of(_position_of(answer)._replace(candidates=masks))


def _solution_of(puzzle: Puzzle) -> str | None:
    """The puzzle's solution, or None unless it has exactly one."""
    ((answer,),) = filter(None, judge([Entry("", 1, puzzle)]))
    return answer.witnesses[0] if answer.status == "unique" else None


def _uniqueness(answer: Answer, position: Position) -> Uniqueness:
    if answer.status != "unique":
        return Uniqueness.NOTHING
    by_cells = not position.candidates or _solution_of(position.filled)
    return Uniqueness.FILLED_CELLS if by_cells else Uniqueness.CANDIDATES


def _mistakes(position: Position, labels: tuple[str, ...]) -> tuple[Mistake, ...]:
    if not (solution := _solution_of(position.puzzle)):
        return ()
    placed, due = values_of(position.placed), values_of(solution)
    return tuple(
        Mistake(cell, labels[placed[cell] - 1], "placed")
        if placed[cell]
        else Mistake(cell, labels[due[cell] - 1], "struck")
        for cell in position.mistakes(solution)
    )


def _in_words(mistakes: tuple[Mistake, ...], puzzle: Puzzle) -> str:
    """Describes the mistakes, without giving away what belongs in place of a wrong symbol."""
    wordings = {
        "placed": "The {symbol} placed in {cell} is wrong.",
        "struck": "The {symbol} that was struck from {cell} belongs there.",
    }
    # A wrong symbol makes a player strike true ones, so it is the place to start.
    named = sorted(mistakes, key=lambda mistake: mistake.type)[:_MOST_NAMED]
    sentences = [
        wordings[type].format(symbol=symbol, cell=puzzle.variant.cell_name(cell))
        for cell, symbol, type in named
    ]
    if more := len(mistakes) - len(named):
        sentences.append(f"Mistakes beyond these: {more}.")
    return " ".join(sentences)


def _about_notes(position: Position, answer: Answer) -> str | None:
    """A warning if the player's pencil marks leave out a symbol of the solution."""
    if not position.notes or answer.status != "unique":
        return None
    cells = zip(position.notes, position.filled.clues, values_of(answer.witnesses[0]), strict=True)
    lacking = [
        position.puzzle.variant.cell_name(cell)
        for cell, (mask, held, value) in enumerate(cells)
        if mask and held == BLANK and not mask >> value - 1 & 1
    ]
    if not lacking:
        return None
    named = lacking[:_MOST_NAMED]
    if len(lacking) > _MOST_NAMED:
        named.append(f"{len(lacking) - _MOST_NAMED} more")
    return (
        f"The pencil marks in {series(named)} leave out the symbol that "
        "belongs there, which is a mistake if they are meant as all the candidates."
    )
