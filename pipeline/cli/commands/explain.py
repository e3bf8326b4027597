"""`pipeline explain`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from pipeline.cli.reading import PuzzleCommand, json_lines_option, puzzle_input, read_input

if TYPE_CHECKING:
    from pipeline.exchange.judging import Answer
    from pipeline.formats.entry import Entry
    from pipeline.grading.explanation import Explanation


@click.command("explain", cls=PuzzleCommand)
@puzzle_input
@json_lines_option
def explain_command(
    sources: tuple[str, ...], variant: str | None, symbols: str | None, as_json: bool
) -> None:
    """Show a solve that a person can follow, step by step.

    FILE is a file in any common form, - for standard input, or the puzzle itself. For a puzzle of
    a bank, give the bank and the start of its id: pipeline explain banks/9x9 3f2a
    """
    from pipeline.bank.location import could_be_a_bank
    from pipeline.cli.terminal.answers import failure, show
    from pipeline.exchange.judging import judge

    if sources and could_be_a_bank(sources[0]):
        entries = _from_bank(sources[0], sources[1:], variant, symbols)
    else:
        entries = read_input(sources, variant, symbols)
    one_by_one = ([answer] for answers in judge(entries, by_clues=True) for answer in answers)
    show(one_by_one, as_json, lambda v: failure(v) if v.error else _narrative(v), _details)


def _from_bank(
    path: str, prefixes: tuple[str, ...], variant: str | None, symbols: str | None
) -> Iterator[Entry]:
    from pipeline.bank import open_bank
    from pipeline.formats.entry import Entry
    from pipeline.sudoku.puzzle import Puzzle
    from pipeline.sudoku.symbols import symbols_named
    from pipeline.text.data import source_name

    bank = open_bank(path)
    if not prefixes:
        raise click.UsageError("Give the start of a puzzle's id after the bank.")
    if variant:
        raise click.UsageError("A bank knows its own variant: leave out --variant.")
    named = symbols_named(symbols or "standard")
    named.for_size(bank.variant.size)
    rows = [bank.find(prefix) for prefix in prefixes]
    for row in rows:
        name = f"{source_name(path)} {row['id']}"
        yield Entry(name, 0, Puzzle.from_row(bank.variant, row), named)


def _explained(answer: Answer) -> Explanation:
    from pipeline.grading.explanation import explain
    from pipeline.solvers.stopping import interruptibly

    return interruptibly(lambda: explain(answer.puzzle, answer.entry.symbols))


def _narrative(answer: Answer) -> str:
    import textwrap

    from pipeline.sudoku.sketch import list_rules, sketch
    from pipeline.text.terminal import printable

    entry, rules, explanation = answer.entry, answer.puzzle.variant, _explained(answer)
    puzzle, solution = (
        sketch(answer.puzzle.with_clues(clues), entry.symbols, rules.board.has_several_grids)
        for clues in (answer.puzzle.clues, *answer.witnesses)
    )
    steps = "\n".join(
        f"{number:>3}. {textwrap.indent(str(step), ' ' * 5).lstrip()}"
        for number, step in enumerate(explanation.steps, 1)
    )
    band = f", {explanation.difficulty}" if explanation.difficulty else ""
    rated = f"rated {'' if explanation.exact else 'at least '}{explanation.rating:.1f}{band}"
    ending = "Solved:" if explanation.exact else "No technique goes on from here. Search finds:"
    parts = (
        f"{entry.place}: {rules.name}, {rated}",
        puzzle,
        list_rules(answer.puzzle),
        steps,
        ending,
        solution,
    )
    text = "\n\n".join(filter(None, parts))
    return "\n".join(map(printable, text.split("\n"))) + "\n"


def _details(answer: Answer) -> dict[str, Any]:
    from pipeline.grading.explanation import step_record

    if answer.error:
        return {}
    rules, explanation = answer.puzzle.variant, _explained(answer)
    grade = {name: cells[0].as_py() for name, cells in explanation.grades.columns().items()}
    steps = [step_record(step, rules) for step in explanation.steps]
    return {"solution": answer.witnesses[0], **grade, "steps": steps}
