"""A bank under repair: its writer, with the means to prove rows and to set files aside."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import count

import pyarrow as pa

from pipeline.bank import Bank
from pipeline.bank.inspection import Inspection, inspect
from pipeline.bank.location import Location
from pipeline.bank.parquet import encode_part
from pipeline.bank.records import Part, by_recipe_of, part_name, sources_of
from pipeline.bank.storage import DAMAGED, MANIFEST, PUZZLES, storage_at
from pipeline.bank.writer import BankWriter
from pipeline.execution.coordinator import InOrder, Job, Watcher, coordinate
from pipeline.execution.executor import Executor
from pipeline.kernel import ENGINE_VERSION
from pipeline.maintenance.proving import proof_jobs
from pipeline.maintenance.repair.recipes import RecipeBook
from pipeline.maintenance.repair.recovery import recover_manifest
from pipeline.sudoku.variant import Variant


@dataclass
class Repair:
    moved_aside: list[str] = field(default_factory=list)
    regenerated: int = 0
    taken_back: int = 0
    """Rows that were proved, and listed anew."""
    redrawn: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """A sentence for each part whose rows cannot all be had again."""


class Workshop(BankWriter):
    recipes: RecipeBook

    def __init__(
        self,
        path: Location,
        executor: Executor,
        watch: Watcher | None,
        variant: Variant | None,
        seed: int | None,
    ) -> None:
        self.executor, self.watch, self.done = executor, watch, Repair()
        self._hints = variant, seed
        manifest, self.manifest_fault = recover_manifest(storage_at(path), *self._hints)
        super().__init__(path, manifest.variant)

    def _open(self) -> None:
        self._manifest, self.manifest_fault = recover_manifest(self.storage, *self._hints)
        # One that was pieced together would hide rows from readers, until their parts are in it.
        if not self.manifest_fault:
            super()._open()

    def _refuse_what_is_not_ours(self) -> None:
        """Recovering the manifest has done that."""

    def run(self, file: str, jobs: Iterable[tuple[Job, int]], rows: int) -> None:
        coordinate(
            self.executor, [InOrder(str(self.path / PUZZLES / file), jobs, rows)], self.watch
        )

    def prove(self, file: str, rows: pa.Table, engine: int = ENGINE_VERSION) -> pa.Table:
        """What a verify job makes of each row, grade and all."""
        proofs: list[pa.Table] = []
        jobs = proof_jobs(
            self.manifest.variant, rows, engine, lambda _, __, some: proofs.append(some)
        )
        self.run(file, jobs, len(rows))
        return pa.concat_tables(proofs)

    def examine(self, file: str) -> tuple[bytes | None, Inspection]:
        data = self.storage.read(f"{PUZZLES}/{file}")
        found = inspect(data, self.path / PUZZLES / file)
        if found.description:
            self.recipes.learn_from(found.description)
        return data, found

    def store(self, file: str, rows: pa.Table, engine: int = ENGINE_VERSION) -> None:
        encoded, by_recipe = encode_part(rows, self.schema), by_recipe_of(rows, self.recipes)
        self.write_part(encoded, by_recipe, sources_of(rows), engine, file)
        self._backlog.wait()

    def parts_without(self, files: Collection[str]) -> list[Part]:
        return [part for part in self.manifest.parts if part.file not in files]

    def without(self, files: Collection[str]) -> Bank:
        parts = self.parts_without(files)
        return Bank(self.path, self.manifest.model_copy(update={"parts": parts}))

    def renumber(self, file: str) -> str:
        """Give a file among the parts a name that no part has had."""
        manifest = self.manifest
        new_name, manifest.next_part = part_name(manifest.next_part), manifest.next_part + 1
        self.storage.move(f"{PUZZLES}/{file}", f"{PUZZLES}/{new_name}")
        return new_name

    def move_aside(self, name: str) -> None:
        if self.storage.has(name):
            self.storage.move(name, self._place_aside(name))

    def copy_aside(self, name: str) -> None:
        """For a file that is about to be replaced, and must not be missing meanwhile."""
        if (data := self.storage.read(name)) is not None:
            self.storage.write(self._place_aside(name), data)

    def _place_aside(self, name: str) -> str:
        if name != MANIFEST:
            self.done.moved_aside.append(name)
        names = (f"{DAMAGED}/{name.rpartition('/')[2]}{f'.{n}' if n else ''}" for n in count())
        return next(free for free in names if not self.storage.has(free))
