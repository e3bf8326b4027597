"""Taking the sound rows of a file into a bank, whatever the manifest knew of it."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pipeline.bank.inspection import Inspection
from pipeline.bank.keys import keys_in, keys_of
from pipeline.bank.parts import damage_of
from pipeline.bank.records import PART_NAME, Part, by_recipe_of, digest_of, part_name, sources_of
from pipeline.bank.schema import SCHEMA
from pipeline.bank.selection.puzzle_set import PuzzleSet
from pipeline.bank.storage import PUZZLES
from pipeline.bank.writer import sealed
from pipeline.kernel import ENGINE_VERSION
from pipeline.maintenance.proving import faults_of
from pipeline.maintenance.repair.regenerating import are_the_same, hindrance, regenerate
from pipeline.maintenance.repair.workshop import Workshop

_FIRST_ENGINE = 1


class Claims:
    """The files that may hold sound rows. None may repeat the rest of the bank, or another."""

    def __init__(self, shop: Workshop, files: Collection[str]) -> None:
        self._shop, rest = shop, shop.without(set(files))
        self._listed = {part.file: part for part in shop.manifest.parts}
        self._ids, self._shapes = keys_in([rest], "exact"), PuzzleSet()
        self._shapes.add_bank(rest)

    def take_back(self, file: str) -> None:
        shop, listed = self._shop, self._listed.get(file)
        data, found = shop.examine(file)
        record = listed or found.record
        is_altered = bool(listed and damage_of(listed, data))  # Perhaps only in its footer.
        is_damaged = not found.is_intact and (is_altered or bool(found.description))
        if is_damaged and (made := self._made_again(found)) is not None:
            rows, engine = made, ENGINE_VERSION
        else:
            # A damaged file's grades are not taken on another engine's word.
            engine = ENGINE_VERSION if is_damaged else record.engine if record else _FIRST_ENGINE
            made, (rows, engine) = None, self._proved(file, found.rows, engine)
        if loss := self._loss(f"{PUZZLES}/{file}", listed, found, rows, is_damaged):
            shop.done.lost.append(loss)
        rows = rows.filter(self._are_new(rows, found, listed))
        if made is None:
            shop.done.taken_back += len(rows)
        else:
            shop.done.regenerated += len(rows)
        if not len(rows):
            shop.move_aside(f"{PUZZLES}/{file}")
            shop.manifest.parts = shop.parts_without([file])
        else:
            is_whole = found.is_pristine and not (is_altered or is_damaged)
            is_whole &= rows.equals(found.rows)
            self._keep(file, rows, engine, data if is_whole else None)

    def _made_again(self, found: Inspection) -> pa.Table | None:
        """From the file's own description."""
        if not found.record or (rows := regenerate(found.record, self._shop)) is None:
            return None
        return rows if are_the_same(rows, found.record, found.rows) else None

    def _proved(self, file: str, rows: pa.Table, engine: int) -> tuple[pa.Table, int]:
        """The rows that are what they say, and the engine that graded them."""
        if not len(rows):
            return rows, engine
        if engine != ENGINE_VERSION and not faults_of(rows, self._shop.prove(file, rows, engine)):
            return rows, engine
        proofs = self._shop.prove(file, rows)

        def agree(column: str) -> NDArray[np.bool_]:
            return np.array(pc.equal(rows[column], proofs[column]).fill_null(False), bool)

        # If the puzzle is the one that was stored, all that follows from it can be put right.
        columns = {
            name: (proofs if name in proofs.column_names else rows)[name] for name in SCHEMA.names
        }
        columns["symmetry"] = pc.if_else(proofs["symmetric"], rows["symmetry"], None)
        columns["variant"] = pa.repeat(self._shop.manifest.variant.name, len(rows))
        is_sound = agree("id") | (agree("solution") & agree("fingerprint"))
        return pa.table(columns, SCHEMA).filter(is_sound), ENGINE_VERSION

    def _are_new(self, rows: pa.Table, found: Inspection, listed: Part | None) -> NDArray[np.bool_]:
        manifest = self._shop.manifest
        new = self._ids.add_new(keys_of(rows, "exact"))
        unlike = self._shapes.add_new(manifest.variant, rows, "isomorph")
        # A part that cannot say how it told repeats may have been allowed its isomorphs.
        if found.description:
            allowed = found.description.distinct == "exact"
        else:
            allowed = not listed and bool((new & ~unlike).any())
        if allowed and new.any():
            manifest.distinct = "exact"
        return new if manifest.distinct == "exact" else new & unlike

    def _keep(self, file: str, rows: pa.Table, engine: int, data: bytes | None) -> None:
        """`data` is the file, if that holds just these rows."""
        shop = self._shop
        if data is None:
            shop.copy_aside(f"{PUZZLES}/{file}")
        if not (named := PART_NAME.fullmatch(file)) or part_name(int(named[1])) != file:
            file = shop.renumber(file)
        shop.recipes.guess_from(rows)
        if data is None:
            shop.store(file, rows, engine)
            return
        part = Part(
            file=file,
            rows=len(rows),
            sha256="",
            engine=engine,
            hands=by_recipe_of(rows, shop.recipes),
            sources=sources_of(rows),
            ids=digest_of(rows),
        )
        shop.manifest.enter(sealed(part, data))

    def _loss(
        self, name: str, listed: Part | None, found: Inspection, sound: pa.Table, is_damaged: bool
    ) -> str | None:
        """A sentence, if the bank had rows in this file that are not among the sound ones."""
        shop, description = self._shop, found.description
        is_ours = description and description.variant.same_rules(shop.manifest.variant)
        if not (record := listed or (found.record if is_ours else None)):
            was_a_part = shop.manifest_fault and not description and PART_NAME.search(name)
            if was_a_part and len(sound) < max(len(found.rows), 1):
                return f"{name} has damaged rows, and nothing records what they were."
            return None
        had, kept = record.rows if is_damaged else len(found.rows), len(sound)
        if record.ids not in (None, digest_of(sound)) and (found.is_intact or kept >= had):
            had, kept = record.rows, 0  # Other puzzles lie in their place.
        if kept >= had:
            return None
        rows = f"{had - kept:,} of the" if kept else "The"
        why = hindrance(record, shop) or "do not come out as they were recorded"
        return f"{rows} {had:,} rows of {name} {why}, and cannot be regenerated."
