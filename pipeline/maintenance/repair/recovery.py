"""The manifest that a repair starts from: the bank's own, or what can be pieced together."""

import hashlib
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import pyarrow as pa

from pipeline.bank.inspection import Inspection, inspect
from pipeline.bank.manifest import (
    MAX_MANIFEST_BYTES,
    Manifest,
    NoManifestError,
    has_parts,
    read_manifest,
)
from pipeline.bank.records import PART_NAME, Part
from pipeline.bank.storage import MANIFEST, PUZZLES, Storage
from pipeline.bank.writer import SEED_LIMIT
from pipeline.errors import RequestError, option
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_PARTS_ASKED = 9
_ROWS_ASKED = 64
_SECTION = re.compile(rb'^ *"(\w+)": (.*?),?\r?$', re.MULTILINE)


def recover_manifest(
    storage: Storage, variant: Variant | None, seed: int | None
) -> tuple[Manifest, str | None]:
    """With what was wrong with the bank's own, if it had to be replaced."""
    try:
        manifest = read_manifest(storage)
    except NoManifestError:
        if not has_parts(storage):
            raise
        fault = "is damaged" if storage.has(MANIFEST) else "is missing"
        return _pieced_together(storage, variant, seed), fault
    _check_rules(storage, manifest)
    return manifest, None


def _check_rules(storage: Storage, manifest: Manifest) -> None:
    """Under the wrong rules every row would look bad, and be set aside."""
    checksums, is_sound_otherwise = {part.sha256 for part in manifest.parts}, False
    for data, found in _parts(storage):
        if _fits(manifest.variant, found.rows):
            return
        is_sound_otherwise |= any(_fits(rules, found.rows) for rules in _claims(found))
        is_sound_otherwise |= len(found.rows) > 1 and hashlib.sha256(data).hexdigest() in checksums
    if is_sound_otherwise:
        raise RequestError(
            f"No part of {storage.path} follows the rules in its manifest. Move {MANIFEST} away "
            "to have it made again from the parts, or move the parts away to have them made again."
        )


def _pieced_together(storage: Storage, variant: Variant | None, seed: int | None) -> Manifest:
    """It lists only what the damaged manifest still does. The other parts are yet to be proved."""
    left, asked = _legible_sections(storage), [f for _, f in islice(_parts(storage), _PARTS_ASKED)]
    claims = [variant] if variant else []
    with suppress(KeyError, ValueError):
        claims.append(Variant.from_definition(left["rules"]))
    claims += (rules for found in asked for rules in _claims(found))
    votes = Counter(
        {r: sum(_fits(r, found.rows) for found in asked) for r in dict.fromkeys(claims)}
    )
    if not votes or (not votes.total() and any(len(found.rows) for found in asked)):
        raise RequestError(
            f"The parts of {storage.path} do not say what their rules are. Give the name or the "
            f"file that they were made with to {option('variant')}."
        )
    [(rules, _)] = votes.most_common(1)
    drawn = secrets.randbelow(SEED_LIMIT)
    seeds = [left.get("seed"), *(f.description.seed for f in asked if f.description), seed]
    manifest = Manifest.empty(rules, next((s for s in seeds if type(s) is int), drawn))
    if left.get("distinct") == "exact":
        manifest.distinct = "exact"
    if isinstance(recipes := left.get("recipes"), dict):
        manifest.recipes = {key: data for key, data in recipes.items() if isinstance(data, dict)}
    for record in left["parts"] if isinstance(left.get("parts"), list) else ():
        with suppress(ValueError):
            part = Part.model_validate(record)
            if all(made.recipe in manifest.recipes for made in part.by_recipe):
                manifest.enter(part)
    return manifest


def _legible_sections(storage: Storage) -> dict[str, Any]:
    is_too_large = (storage.size(MANIFEST) or 0) > MAX_MANIFEST_BYTES
    data, sections = b"" if is_too_large else storage.read(MANIFEST) or b"", {}
    with suppress(RecursionError, TypeError, ValueError):
        return {**json.loads(data)}
    for key, line in _SECTION.findall(data):
        with suppress(RecursionError, ValueError):
            sections[key.decode()] = json.loads(line)
    return sections


def _parts(storage: Storage) -> Iterator[tuple[bytes, Inspection]]:
    """Those of which anything can be read."""
    for name in filter(PART_NAME.fullmatch, storage.files(PUZZLES)):
        data = storage.read(f"{PUZZLES}/{name}") or b""
        found = inspect(data, storage.path / PUZZLES / name)
        if found.description or len(found.rows):
            yield data, found


def _claims(found: Inspection) -> list[Variant]:
    """The rules that a part says it follows. One of format 1 has only their name."""
    claims = [found.description.variant] if found.description else []
    with suppress(IndexError, RequestError):
        claims.append(variant_named(found.rows["variant"][0].as_py() or ""))
    return claims


def _fits(variant: Variant, rows: pa.Table) -> bool:
    """An id is a hash of the rules too."""
    puzzles = Puzzles.from_table(variant, rows[:_ROWS_ASKED])
    stored = set(rows["id"][:_ROWS_ASKED].to_pylist())
    return not stored.isdisjoint(puzzle_ids(puzzles.select(puzzles.are_readable())))
