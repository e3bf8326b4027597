"""Showing the answers of check, solve, rate and explain: a line or an object for each puzzle."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import click

from pipeline.solving.answer import Answer
from pipeline.sudoku.board import ALPHABET
from pipeline.text.terminal import printable, standard_output

_MOST_NOTES = 20


def show(
    batches: Iterable[list[Answer]],
    as_json: bool,
    describe: Callable[[Answer], str],
    details: Callable[[Answer], dict[str, Any]],
    shows_errors: bool = True,
) -> None:
    """Print each answer as `describe` words it, or with its `details`; exit 1 if any failed.

    A note goes to standard error, unless it is printed with its answer's error.
    """
    statuses: Counter[str] = Counter()
    noted: set[str] = set()
    for answers in batches:
        if as_json:
            lines = [json.dumps(_record(answer) | details(answer)) for answer in answers]
        else:
            lines = [describe(answer) for answer in answers]
        with standard_output() as output:
            output.write("\n".join([*lines, ""]))
        statuses.update([answer.status for answer in answers])
        for answer in answers:
            is_told = shows_errors or answer.status in ("invalid", "undecided")
            is_shown = answer.error and is_told and not as_json
            if answer.note and not is_shown and answer.note not in noted:
                if len(noted) == _MOST_NOTES:
                    break
                noted.add(answer.note)
                click.echo(printable(f"Note: {answer.entry.place}: {answer.note}"), err=True)
    if statuses.total() > 1:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        click.echo(f"{statuses.total():,} puzzles: {counts}.", err=True)
    if statuses.total() > statuses["unique"]:
        click.get_current_context().exit(1)


def failure(answer: Answer) -> str:
    """The line for a puzzle that did not pass: its place, status, error and note."""
    return located(answer, " ".join(filter(None, (answer.error, answer.note))))


def located(answer: Answer, text: str) -> str:
    return printable(f"{answer.entry.place}: {answer.status}. {text}")


def _record(answer: Answer) -> dict[str, Any]:
    """The keys that `--json` gives a puzzle in all four commands."""
    entry = answer.entry
    record: dict[str, Any] = {
        "line": entry.line or None,
        "puzzle": None,
        "status": answer.status,
        "source": entry.source,
    }
    if puzzle := entry.puzzle:
        record |= {"variant": puzzle.variant.name, "clues": puzzle.clue_count}
        record |= {column: value for column, value in puzzle.row().items() if value is not None}
    if position := entry.position:
        record["placed"] = position.placed
        if position.candidates:
            left, cells = position.left(), range(len(position.placed))
            record["candidates"] = [
                "".join(ALPHABET[v - 1] for v in left.get(c, ())) for c in cells
            ]
    if answer.error:
        record["error"] = f"{entry.place}: {answer.error}"
    if answer.note:
        record["note"] = answer.note
    return record
