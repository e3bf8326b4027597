"""`pipeline explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from pipeline.cli.reading import PuzzleCommand, json_lines_option, puzzle_input
from pipeline.cli.steps import (
    drawing,
    ladder_option,
    numbered,
    picture_options,
    read_entries,
    symbols_to_read,
)

if TYPE_CHECKING:
    from pipeline.grading.explanation import Explanation
    from pipeline.publishing.steps import StepPictures
    from pipeline.solving.answer import Answer
    from pipeline.sudoku.symbols import Symbols


@click.command("explain", cls=PuzzleCommand)
@puzzle_input
@ladder_option("explainer")
@picture_options
@json_lines_option
@click.option("--patterns", is_flag=True, help="With --json, give each step's pattern and links.")
def explain_command(
    sources: tuple[str, ...],
    variant: str | None,
    symbols: str | None,
    ladder: str,
    as_json: bool,
    patterns: bool,
    **options: Any,
) -> None:
    """Show a solve that a person can follow, step by step.

    FILE is a file in any common form, - for standard input, or the puzzle itself. For a puzzle of
    a bank, give the bank and the start of its id: pipeline explain banks/9x9 3f2a
    """
    from pipeline.cli.terminal.answers import failure, show
    from pipeline.solving.judging import judge

    if patterns and not as_json:
        raise click.UsageError("--patterns is for programs: give --json too, or draw with --out.")

    def describe(answer: Answer) -> str:
        if answer.error:
            return failure(answer)
        shown = symbols_to_read(answer.entry, is_chosen=bool(symbols))
        return _narrative(answer, _explained(answer, shown, ladder, pictures), shown)

    def details(answer: Answer) -> dict[str, Any]:
        if answer.error:
            return {}
        explanation = _explained(answer, answer.entry.symbols, ladder, pictures)
        return _details(answer, explanation, patterns)

    with drawing(**options) as pictures:
        batches = judge(read_entries(sources, variant, symbols), by_clues=True)
        show(([answer] for answers in batches for answer in answers), as_json, describe, details)


def _explained(
    answer: Answer, symbols: Symbols, ladder: str, pictures: StepPictures | None
) -> Explanation:
    from pipeline.grading.explanation import explain

    explanation = explain(answer.puzzle, symbols, ladder)
    if pictures:
        from pipeline.drawing.steps.scene import scenes_of
        from pipeline.sudoku.candidate_grid import CandidateGrid

        labels = symbols.for_size(answer.puzzle.variant.size)
        scenes = scenes_of(CandidateGrid(answer.puzzle), explanation.steps, labels)
        pictures.add(list(scenes), answer.entry.place)
    return explanation


def _narrative(answer: Answer, explanation: Explanation, symbols: Symbols) -> str:
    from pipeline.sudoku.sketch import list_rules, sketch
    from pipeline.text.terminal import printable

    rules = answer.puzzle.variant
    puzzle, solution = (
        sketch(answer.puzzle.with_clues(clues), symbols, rules.board.has_several_grids)
        for clues in (answer.puzzle.clues, *answer.witnesses)
    )
    band = f", {explanation.difficulty}" if explanation.difficulty else ""
    rated = f"rated {'' if explanation.exact else 'at least '}{explanation.rating:.1f}{band}"
    ending = "Solved:" if explanation.solved else "No technique goes on from here. Search finds:"
    parts = (
        f"{answer.entry.place}: {rules.name}, {rated}",
        puzzle,
        list_rules(answer.puzzle),
        numbered(explanation.steps),
        ending,
        solution,
    )
    text = "\n\n".join(filter(None, parts))
    return "\n".join(map(printable, text.split("\n"))) + "\n"


def _details(answer: Answer, explanation: Explanation, with_patterns: bool) -> dict[str, Any]:
    from pipeline.grading.explanation import step_record

    [grade] = explanation.grades.records()
    steps = [step_record(step, answer.puzzle.variant, with_patterns) for step in explanation.steps]
    return {"solution": answer.witnesses[0], **grade, "steps": steps}
