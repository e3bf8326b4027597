"""Writing a bank so that it is whole whenever the writer dies.

A part becomes part of the bank when the manifest lists it. Only then is it moved in among the
others, by this writer or the next.
"""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Self

import pyarrow as pa

from pipeline.bank.manifest import Manifest, Part, RecipeRows, read_manifest
from pipeline.bank.parts import Encoded, damage_of, encode_part, open_part, schema_of, stray_files
from pipeline.bank.reader import Bank
from pipeline.bank.schema import SCHEMA, schema_needed
from pipeline.bank.storage import DAMAGED, MANIFEST, PUZZLES, REPORT, STAGING, STATS, Storage
from pipeline.errors import RequestError, RunError, option
from pipeline.kernel import ENGINE_VERSION
from pipeline.sudoku.variant import Variant

SEED_LIMIT = 2**53  # What JSON readers hold exactly.


def check_destination(path: Path, variant: Variant) -> Manifest | None:
    """The manifest of the bank at a path, or None if one may be made there; refuses all else."""
    storage = Storage(path)
    if not (content := storage.content()):
        return None
    if MANIFEST not in content:
        raise RequestError(
            f"{path} holds files that are not a bank, such as {min(content)}. "
            f"Name a new or empty folder with {option('out')}."
        )
    manifest = read_manifest(storage)
    if not manifest.variant.same_rules(variant):
        held = manifest.variant.name
        other = "with other rules" if held == variant.name else f"and not {variant.name}"
        raise RequestError(
            f"{path} holds a bank of {held}, {other}. "
            f"A bank has one variant: name another {option('out')}."
        )
    return manifest


class BankWriter:
    """The one writer of a bank. Use it in a `with` block, which holds the lock."""

    def __init__(self, path: Path, variant: Variant, seed: int | None = None) -> None:
        self.path, self.storage = path, Storage(path)
        self.manifest = Manifest.empty(
            variant, secrets.randbelow(SEED_LIMIT) if seed is None else seed
        )
        self.schema = SCHEMA
        """The columns of this bank's parts, once `settle_schema` has looked at them."""

    def __enter__(self) -> Self:
        check_destination(self.path, self.manifest.variant)
        with ExitStack() as opening:
            opening.enter_context(self.storage.locked())
            if existing := check_destination(self.path, self.manifest.variant):
                self.manifest = existing
            self._clear_staging(self.manifest)
            if not existing:
                self.save_manifest()
            self.storage.make_folder(PUZZLES)
            self._lock = opening.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        with self._lock, suppress(RunError):
            self._clear_staging(read_manifest(self.storage))

    @property
    def bank(self) -> Bank:
        return Bank(self.path, self.manifest)

    def _clear_staging(self, manifest: Manifest) -> None:
        """Finish the move of a part that the manifest lists, and drop whatever else is staged."""
        staged = set(self.storage.names(STAGING))
        for part in manifest.parts:
            name = f"{STAGING}/{part.file}"
            if part.file in staged and not damage_of(part, self.storage.read(name)):
                self.storage.move(name, f"{PUZZLES}/{part.file}")
        self.storage.remove(STAGING)

    def prepare_to_add(self, distinct: str) -> None:
        """Note how repeats are told, and refuse to write where a stray part may lie."""
        if distinct == "exact":
            self.manifest.distinct = "exact"
        for stray in stray_files(self.storage, self.manifest):
            if stray.endswith(".parquet"):
                raise RequestError(
                    f"{self.path / stray} is not in the bank's manifest. "
                    f"Run `pipeline verify --repair {self.path}` to move it aside."
                )
        self.settle_schema()

    def settle_schema(self) -> None:
        """Keep to the columns that the bank has, so that any Parquet reader opens all its parts.

        Only if new rows would fill a column that it lacks are its parts written again, with nulls.
        """
        schemas = ((part, schema_of(self.storage, part)) for part in self.manifest.parts)
        if not (held := [(part, schema) for part, schema in schemas if schema is not None]):
            return
        wanted = [*(schema for _, schema in held), schema_needed(self.manifest.variant)]
        self.schema = pa.schema({field.name: field for each in wanted for field in each}.values())
        for part, schema in held:
            if schema.names != self.schema.names:
                encoded = encode_part(open_part(self.storage, part).read(), self.schema)
                self._put(part.model_copy(update={"sha256": encoded.sha256}), encoded, part)

    def write_part(
        self,
        encoded: Encoded,
        by_recipe: Sequence[RecipeRows] = (),
        sources: Sequence[str] = (),
        replacing: Part | None = None,
    ) -> None:
        parts = self.manifest.parts
        number = int(Path(parts[-1].file).stem.removeprefix("part-")) + 1 if parts else 0
        part = Part(
            file=replacing.file if replacing else f"part-{number:05d}.parquet",
            rows=encoded.rows,
            sha256=encoded.sha256,
            engine=ENGINE_VERSION,
            hands=[*by_recipe],
            sources=[*sources],
        )
        self._put(part, encoded, replacing)

    def _put(self, part: Part, encoded: Encoded, replacing: Part | None) -> None:
        parts, staged = self.manifest.parts, self.storage.stage(part.file, encoded.data)
        if replacing:
            parts[parts.index(replacing)] = part
        else:
            parts.append(part)
        # Until the run ends and writes them anew, these would describe fewer rows.
        for outdated in (STATS, REPORT):
            self.storage.remove(outdated)
        self.save_manifest()
        self.storage.move(staged, f"{PUZZLES}/{part.file}")

    def save_manifest(self) -> None:
        self.storage.write(MANIFEST, self.manifest.to_json())

    def move_aside(self, name: str) -> None:
        names = (f"{DAMAGED}/{Path(name).name}{f'.{n}' if n else ''}" for n in count())
        self.storage.move(name, next(free for free in names if not self.storage.has(free)))
