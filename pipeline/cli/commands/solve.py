"""`pipeline solve`."""

from __future__ import annotations

import sys
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

from pipeline.cli.reading import PuzzleCommand, json_lines_option, puzzle_input, read_input

if TYPE_CHECKING:
    from pipeline.solving.answer import Answer

_DEFAULT_LIMIT = 100_000


@click.command("solve", cls=PuzzleCommand)
@puzzle_input
@click.option("--count-solutions", is_flag=True, help="Print how many solutions each puzzle has.")
@click.option(
    "--limit",
    type=click.IntRange(2, 10**15),
    metavar="N",
    help=f"Stop counting at N solutions.  [default: {_DEFAULT_LIMIT}]",
)
@json_lines_option
def solve_command(
    sources: tuple[str, ...],
    variant: str | None,
    symbols: str | None,
    count_solutions: bool,
    limit: int | None,
    as_json: bool,
) -> None:
    """Solve puzzles, or count their solutions.

    Prints a line for each puzzle, in the symbols that it came in. FILE is a file in any common
    form, - for standard input, or the puzzle itself.
    """
    from pipeline.cli.terminal.answers import failure, show
    from pipeline.solving.judging import judge

    if limit and not count_solutions:
        raise click.UsageError("--limit goes with --count-solutions.")
    entries = read_input(sources, variant, symbols)
    first = list(islice(entries, 2 if sys.stdout.isatty() else 0))

    def describe(answer: Answer) -> str:
        if count_solutions and answer.status not in ("invalid", "undecided"):
            return f"{answer.count}" if answer.count_exact else f"at least {answer.count}"
        return failure(answer) if answer.error else _solution(answer, drawn=len(first) == 1)

    def details(answer: Answer) -> dict[str, Any]:
        found = answer.witnesses
        record: dict[str, Any] = {"solution": found[0] if len(found) == 1 else None}
        if len(found) > 1:
            record["witnesses"] = found
        if count_solutions and answer.entry.puzzle:
            record |= {"count": answer.count, "count_exact": answer.count_exact}
        return record

    most = (limit or _DEFAULT_LIMIT) if count_solutions else 2
    batches = judge(chain(first, entries), most)
    if count_solutions:
        batches = ([_with_reason(answer, most) for answer in answers] for answers in batches)
    show(batches, as_json, describe, details, shows_errors=not count_solutions)


def _with_reason(answer: Answer, limit: int) -> Answer:
    if answer.status == "multiple" and not answer.count_exact and answer.count < limit:
        answer.add_note(
            "The count stopped below --limit, because the search used up its budget of guesses. "
            "A higher --limit raises the budget too, and more clues shorten the search."
        )
    return answer


def _solution(answer: Answer, drawn: bool) -> str:
    puzzle, symbols, (solution,) = answer.puzzle, answer.entry.symbols, answer.witnesses
    if drawn:
        from pipeline.sudoku.sketch import sketch

        return sketch(puzzle.with_clues(solution), symbols)
    return symbols.spell(solution, puzzle.variant.size)
