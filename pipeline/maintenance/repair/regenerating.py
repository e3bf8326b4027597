"""Making a part's rows again from its attempts, and telling whether they are the ones it had."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank import Bank
from pipeline.bank.jobs import job_on, max_rows
from pipeline.bank.manifest import Manifest
from pipeline.bank.parquet import undescribed_checksums
from pipeline.bank.records import Part, RecipeRows, digest_of, in_turn
from pipeline.bank.stats import bank_stats
from pipeline.execution.coordinator import Job
from pipeline.execution.jobs import Message, unpack
from pipeline.generation.job import generate_request
from pipeline.generation.recipe import Recipe
from pipeline.maintenance.proving import faults_of, grading_engine, is_from_a_later_engine
from pipeline.maintenance.repair.workshop import Workshop

_ATTEMPTS_PER_JOB = 128  # Few, since nothing is known of what an attempt costs.


def hindrance(part: Part, shop: Workshop) -> str | None:
    """Why its rows cannot be made again, in words that follow "they"."""
    keys = [made.recipe for made in part.by_recipe]
    if not keys:
        return f"were imported from {', '.join(part.sources)}" if part.sources else "have no recipe"
    if not part.adds_up or not all(key in shop.recipes for key in keys):
        return "have a damaged record in the manifest"
    if any(is_from_a_later_engine(shop.manifest.recipes[key]) for key in keys):
        return "were made by a later engine"
    return None


def regenerate(part: Part, shop: Workshop) -> pa.Table | None:
    """Proved rows from all its attempts. They are yet to be compared with what it had."""
    if hindrance(part, shop):
        return None
    manifest = shop.manifest
    found: list[tuple[RecipeRows, list[pa.Table]]] = [(made, []) for made in part.by_recipe]
    jobs = (job for made, tables in found for job in _generate_jobs(manifest, made, tables))
    shop.run(part.file, jobs, part.rows)
    tables = [pa.concat_tables(tables) for _, tables in found]
    if [*map(len, tables)] != [made.rows for made in part.by_recipe]:
        return None
    rows = in_turn(part.by_recipe, tables)
    proofs = shop.prove(part.file, rows, grading_engine(part, manifest))
    return None if faults_of(rows, proofs) else rows


def are_the_same(rows: pa.Table, part: Part, remains: pa.Table) -> bool:
    """Format 1 recorded no digest, only the checksum of a file that can often be made again."""
    if part.ids:
        return part.ids == digest_of(rows)
    return digest_of(remains) == digest_of(rows) or part.sha256 in undescribed_checksums(rows)


def complete_the_statistics(tables: Iterable[pa.Table], rest: Bank, stored: bytes | None) -> bool:
    """Whether these rows and the rest have every tally of the bank's stats.json."""
    recorded: Any = None
    with suppress(KeyError, RecursionError, TypeError, ValueError):
        recorded = json.loads(stored or b"")["bands"]
    batches = (batch for table in tables for batch in table.to_batches())
    return bool(recorded and recorded == bank_stats(rest, batches)["bands"])


def _generate_jobs(
    manifest: Manifest, made: RecipeRows, found: list[pa.Table]
) -> Iterator[tuple[Job, int]]:
    recipe, attempts = Recipe.from_dict(manifest.recipes[made.recipe]), made.numbers()

    def keep(wanted: pa.Array, result: Message) -> None:
        rows = unpack(result["rows"])
        found.append(rows.filter(pc.is_in(rows["attempt"], wanted)))

    step = min(_ATTEMPTS_PER_JOB, max_rows(manifest.variant))
    for wanted in np.split(attempts, np.flatnonzero(np.diff(attempts // step)) + 1):
        request = generate_request(recipe, int(wanted[0]), int(wanted[-1] - wanted[0]) + 1)
        yield (
            job_on(manifest.variant, "generate", request, partial(keep, pa.array(wanted))),
            len(wanted),
        )
