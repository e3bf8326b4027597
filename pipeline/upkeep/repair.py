"""Moving damaged files aside, and making their rows again from the manifest's attempts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank.manifest import Part, RecipeRows, in_turn
from pipeline.bank.parts import encode_part
from pipeline.bank.storage import PUZZLES
from pipeline.bank.writer import BankWriter
from pipeline.errors import RunError
from pipeline.execution.coordinator import InOrder, Job, Watcher, coordinate
from pipeline.execution.executor import Executor
from pipeline.jobs.faults import find_faults
from pipeline.jobs.generate import generate_request
from pipeline.jobs.messages import Message, max_rows, unpack
from pipeline.jobs.recipe import Recipe
from pipeline.jobs.verify import verify_request
from pipeline.kernel import ENGINE_VERSION
from pipeline.upkeep.refresh import describe_bank
from pipeline.upkeep.verify import Audit

_ATTEMPTS_PER_JOB = 128  # Few, since nothing is known of what an attempt costs.


@dataclass
class Repair:
    moved_aside: list[str] = field(default_factory=list)
    regenerated: int = 0
    lost: list[str] = field(default_factory=list)
    """A sentence for each part whose rows cannot be made again."""


def repair_bank(
    writer: BankWriter, audit: Audit, executor: Executor, watch: Watcher | None = None
) -> Repair:
    repair, manifest = Repair(), writer.manifest
    parts = {f"{PUZZLES}/{part.file}": part for part in manifest.parts}
    files = dict.fromkeys(fault.file for fault in audit.faults)
    for file in filter(writer.storage.has, files):
        writer.move_aside(file)
        repair.moved_aside.append(file)
    if files:
        writer.settle_schema()
    for file in files:
        if not (part := parts.get(file)):
            continue
        if part.by_recipe and part.engine == ENGINE_VERSION:
            rows = _regenerate(writer, part, executor, watch)
            writer.write_part(encode_part(rows, writer.schema), part.by_recipe, replacing=part)
            repair.regenerated += part.rows
        else:
            origin = (
                f"imported from {', '.join(part.sources)}"
                if part.sources
                else f"made by engine {part.engine}"
            )
            repair.lost.append(
                f"The {part.rows:,} rows of {file} were {origin}, and cannot be regenerated."
            )
            manifest.parts.remove(part)
            manifest.volumes.clear()  # The later puzzles now have other numbers.
            writer.save_manifest()
    if audit.faults:
        describe_bank(writer)
    return repair


def _regenerate(
    writer: BankWriter, part: Part, executor: Executor, watch: Watcher | None
) -> pa.Table:
    variant, label = writer.manifest.variant, f"{writer.path / PUZZLES / part.file}"
    found: list[tuple[RecipeRows, list[pa.Table]]] = [(made, []) for made in part.by_recipe]
    jobs = (job for made, tables in found for job in _generate_jobs(writer, made, tables))
    coordinate(executor, [InOrder(label, jobs, part.rows)], watch)
    rows = in_turn(part.by_recipe, [pa.concat_tables(tables) for _, tables in found])

    def check(some: pa.Table, result: Message) -> None:
        if len(rows) != part.rows or find_faults(some, unpack(result["rows"])):
            raise _mismatch(label)

    step = max_rows(variant)
    pieces = (rows[start : start + step] for start in range(0, max(len(rows), 1), step))
    proofs = (
        (Job("verify", variant, verify_request(some), partial(check, some)), len(some))
        for some in pieces
    )
    coordinate(executor, [InOrder(label, proofs, part.rows)])
    return rows


def _generate_jobs(
    writer: BankWriter, made: RecipeRows, found: list[pa.Table]
) -> Iterator[tuple[Job, int]]:
    recipe = Recipe.from_dict(writer.manifest.recipes[made.recipe])
    attempts = np.concatenate([np.arange(span.start, span.stop) for span in made.ranges()])

    def keep(wanted: pa.Array, result: Message) -> None:
        rows = unpack(result["rows"])
        found.append(rows.filter(pc.is_in(rows["attempt"], wanted)))

    for wanted in np.split(attempts, np.flatnonzero(np.diff(attempts // _ATTEMPTS_PER_JOB)) + 1):
        request = generate_request(recipe, int(wanted[0]), int(wanted[-1] - wanted[0]) + 1)
        yield (
            Job("generate", writer.manifest.variant, request, partial(keep, pa.array(wanted))),
            len(wanted),
        )


def _mismatch(label: str) -> RunError:
    return RunError(
        f"The manifest's attempts do not give the rows of {label}. Restore the bank from a copy."
    )
