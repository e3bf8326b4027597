"""Writing a bank so that it is whole whenever the writer dies.

A part becomes part of the bank when the manifest lists it. Only then is its file moved from
.staging/ into puzzles/, by this writer or the next.
"""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Self

from pipeline.bank.inspection import inspect
from pipeline.bank.location import Name, locate
from pipeline.bank.manifest import FORMAT_VERSION, Manifest, Volume, has_parts, read_manifest
from pipeline.bank.parquet import Encoded, checks_of, encode_part
from pipeline.bank.parts import damage_of, has_current_format, needs_repair, read_part, stray_files
from pipeline.bank.reader import Bank, bank_owning
from pipeline.bank.records import Part, RecipeRows, part_name
from pipeline.bank.storage import MANIFEST, PUZZLES, REPORT, STAGING, STATS, storage_at
from pipeline.bank.write_queue import WriteQueue
from pipeline.errors import PipelineError, RequestError, option
from pipeline.kernel import ENGINE_VERSION
from pipeline.sudoku.variant import Variant

SEED_LIMIT = 2**53  # JSON readers hold smaller numbers exactly.


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(SEED_LIMIT) if seed is None else seed


def check_destination(path: Name, variant: Variant) -> Manifest | None:
    """The manifest of the bank at `path`, or None if a new bank may be made there.

    Refuses a place that holds other files, or a bank of another variant.
    """
    storage = storage_at(locate(path))
    if not (content := storage.content()):
        if owner := bank_owning(storage.path):
            raise RequestError(
                f"{path} belongs to the bank {owner}, which keeps its own files there. "
                f"Name another {option('out')}."
            )
        return None
    if MANIFEST not in content and not has_parts(storage):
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
    """The one writer of a bank. Use it in a `with` block, which holds the bank's lock.

    Parts and volumes are stored on another thread, so that the coordinator can keep sending jobs.
    """

    def __init__(self, path: Name, variant: Variant, seed: int | None = None) -> None:
        self.path = locate(path)
        self.storage = storage_at(self.path)
        self._manifest = Manifest.empty(variant, seed_or_new(seed))
        self._writes = WriteQueue()
        self._may_have_statistics = True

    def __enter__(self) -> Self:
        self._refuse_what_is_not_ours()
        with ExitStack() as opening:
            opening.enter_context(self.storage.locked())
            self._open()
            self._lock = opening.pop_all()
        return self

    def __exit__(self, kind: object, *error: object) -> None:
        with self._lock:
            try:
                self._writes.close()
            except PipelineError:
                # Whatever stays staged in a store is the next writer's to clear.
                if not self.storage.is_remote:
                    with suppress(PipelineError):
                        self._clear(self._staged(), read_manifest(self.storage))
                if not kind:
                    raise

    @property
    def manifest(self) -> Manifest:
        """The bank's manifest, after waiting for every queued write."""
        self._writes.wait()
        return self._manifest

    @property
    def bank(self) -> Bank:
        return Bank(self.path, self.manifest)

    def _refuse_what_is_not_ours(self) -> None:
        """Refuse a place that is not for this bank, before a lock file is put there."""
        check_destination(self.path, self._manifest.variant)

    def _open(self) -> None:
        staged, existing = self._staged(), check_destination(self.path, self._manifest.variant)
        self._manifest = existing or self._manifest
        # With this writer's token in the manifest, an earlier writer's late write is refused.
        if not existing or self.storage.token:
            self._save_manifest()
        self._clear(staged, self._manifest)

    def _staged(self) -> list[str]:
        return list(self.storage.files(STAGING))

    def _clear(self, staged: list[str], manifest: Manifest) -> None:
        """Move each staged part that the manifest lists into place, and delete the other files."""
        for file in staged:
            name = f"{STAGING}/{file}"
            part = next((part for part in manifest.parts if file.startswith(part.file)), None)
            if part and not damage_of(part, self.storage.read(name)):
                self.storage.move(name, f"{PUZZLES}/{part.file}")
            else:
                self.storage.remove(name)

    def prepare_to_add(self, distinct: str) -> None:
        """Call this before adding rows. It upgrades an old bank, and refuses a damaged one.

        `distinct` says what the new rows count as a repeat.
        """
        manifest = self.manifest
        if distinct == "exact":
            manifest.distinct = "exact"
        for stray in stray_files(self.storage.files(PUZZLES), manifest):
            if stray.endswith(".parquet"):
                fault = f"{self.path / PUZZLES / stray} is not in the bank's manifest"
                raise needs_repair(self.path, fault)
        for part in manifest.parts:
            if not part.adds_up:
                fault = f"{self.path / MANIFEST} has wrong attempts for {part.file}"
                raise needs_repair(self.path, fault)
        self.upgrade()

    def upgrade(self) -> None:
        """Bring the bank to the current format, by writing each older part again under its name.

        Each part is committed like any other, so the bank is whole after a crash, and the next
        writer upgrades the parts that are left. A damaged part is left for a repair to find.
        """
        manifest, sizes = self.manifest, self.storage.files(PUZZLES)
        if manifest.format < FORMAT_VERSION:
            # First, so that no older release writes into a bank that is half upgraded.
            manifest.format = FORMAT_VERSION
            self.save_manifest()
        for part in list(manifest.parts):
            if has_current_format(self.storage, part, sizes.get(part.file, 0)):
                continue
            data, damage = read_part(self.storage, part)
            found = inspect(data, self.path / PUZZLES / part.file)
            if not damage and found.is_readable and not part.difference_from(found.rows):
                encoded = encode_part(found.rows)
                self.write_part(encoded, part.by_recipe, part.sources, part.engine, part.file)
        self._writes.wait()

    def write_part(
        self,
        encoded: Encoded,
        by_recipe: Sequence[RecipeRows] = (),
        sources: Sequence[str] = (),
        engine: int = ENGINE_VERSION,
        file: str | None = None,
    ) -> None:
        """Queue a part to be added at the end or, with `file`, to replace the part of that name."""

        def store() -> None:
            manifest = self._manifest
            part = Part(
                file=file or part_name(manifest.next_part),
                rows=encoded.rows,
                sha256="",
                engine=engine,
                hands=[*by_recipe],
                sources=[*sources],
                ids=encoded.ids,
            )
            data = memoryview(encoded.data(manifest.about(part).to_json())).cast("B")
            staged = self.storage.stage(part.file, data)
            manifest.enter(with_checksums(part, data))
            if not file:
                self.drop_statistics()
            self._save_manifest()
            self.storage.move(staged, f"{PUZZLES}/{part.file}")

        self._writes.add(store)

    def write_volume(self, name: str, volume: Volume, files: Mapping[str, bytes]) -> None:
        """Queue a volume's PDFs, and then its record in the manifest."""

        def store() -> None:
            for file, data in files.items():
                self.storage.write(file, data)
            self._manifest.volumes[name] = volume
            self._save_manifest()

        self._writes.add(store)

    def write_statistics(self, stats: bytes, report: bytes) -> None:
        self._may_have_statistics = True
        for name, data in ((STATS, stats), (REPORT, report)):
            self._writes.add(partial(self.storage.write, name, data))
        self._writes.wait()

    def drop_statistics(self) -> None:
        """Delete stats.json and the report, which would be out of date until the run ends."""
        if self._may_have_statistics:
            for name in (STATS, REPORT):
                self.storage.remove(name)
            self._may_have_statistics = False

    def save_manifest(self) -> None:
        self._writes.add(self._save_manifest)
        self._writes.wait()

    def _save_manifest(self) -> None:
        self.storage.write(MANIFEST, self._manifest.to_json(self.storage.token))


def with_checksums(part: Part, data: bytes | memoryview) -> Part:
    """The record of a part, with the checksums of its file."""
    checksums = {"sha256": hashlib.sha256(data).hexdigest(), "checks": checks_of(data)}
    return Part.model_validate(dict(part) | checksums)
