"""`pipeline check`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from pipeline.cli.reading import PuzzleCommand, json_lines_option, puzzle_input, read_input

if TYPE_CHECKING:
    from pipeline.solving.answer import Answer


@click.command("check", cls=PuzzleCommand)
@puzzle_input
@json_lines_option
def check_command(
    sources: tuple[str, ...], variant: str | None, symbols: str | None, as_json: bool
) -> None:
    """Say whether puzzles and finished grids are sound.

    A puzzle passes if it has exactly one solution, a finished grid if it breaks no rule. FILE is
    a file in any common form, - for standard input, or the puzzle itself.
    """
    from pipeline.cli.terminal.answers import failure, located, show
    from pipeline.solving.judging import judge
    from pipeline.text.series import series

    def describe(answer: Answer) -> str:
        if answer.error:
            return failure(answer)
        puzzle, name = answer.puzzle, answer.puzzle.variant.name
        if puzzle.is_finished:
            return located(answer, f"A finished {name} grid that breaks no rule.")
        kinds = Counter(type(mark) for mark in puzzle.marks) if puzzle.marks else {}
        marks = (f"{n} {kind.plural() if n > 1 else kind.noun}" for kind, n in kinds.items())
        has = series([f"{puzzle.clue_count} clues", *marks])
        return located(answer, f"A sound {name} with {has}.")

    show(judge(read_input(sources, variant, symbols)), as_json, describe, lambda _: {})
