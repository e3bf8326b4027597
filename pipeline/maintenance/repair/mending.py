"""Repairing a bank. No sound row is set aside, and a file that is replaced is kept in damaged/.

A damaged part is made again from its attempts where that gives the rows that it had. Every other
file that is in doubt, listed or not, is proved row by row, and what is sound of it is taken back.
"""

import hashlib
from collections.abc import Collection

import pyarrow as pa

from pipeline.bank.location import Location
from pipeline.bank.parts import damage_of, stray_files
from pipeline.bank.records import PART_NAME, Part, digest_of, part_name
from pipeline.bank.storage import MANIFEST, PUZZLES, STATS
from pipeline.drawing.refresh import describe_bank
from pipeline.execution.coordinator import Watcher
from pipeline.execution.executor import Executor
from pipeline.maintenance.repair.pages import condemn_volumes, redraw_volumes
from pipeline.maintenance.repair.recipes import RecipeBook
from pipeline.maintenance.repair.regenerating import (
    are_the_same,
    complete_the_statistics,
    regenerate,
)
from pipeline.maintenance.repair.taking_back import Claims
from pipeline.maintenance.repair.workshop import Repair, Workshop
from pipeline.maintenance.verify import Audit, BankFault, verify_bank
from pipeline.sudoku.variant import Variant


def repair_bank(
    path: Location,
    executor: Executor,
    watch: Watcher | None = None,
    variant: Variant | None = None,
    seed: int | None = None,
) -> tuple[Audit, Repair]:
    """`variant` and `seed` stand in for a lost manifest's, where the parts do not say them."""
    with Workshop(path, executor, watch, variant, seed) as shop:
        audit = verify_bank(shop.storage, shop.manifest, executor, watch)
        if shop.manifest_fault:
            # That the parts are not listed is no fault of theirs.
            faults = (fault for fault in audit.faults if not fault.is_stray)
            audit.faults = [BankFault(MANIFEST, shop.manifest_fault), *faults]
        if audit.faults:
            _mend(shop, audit.faults, seed)
        else:
            condemn_volumes(shop, (), renumbered=False)
        describe_bank(shop)
        redraw_volumes(shop, keep_the_old=bool(shop.done.lost))
        return audit, shop.done


def _mend(shop: Workshop, faults: list[BankFault], seed: int | None) -> None:
    manifest, bad = shop.manifest, {fault.file for fault in faults}
    if MANIFEST in bad:
        shop.copy_aside(MANIFEST)
    before = list(manifest.parts)
    shop.recipes = RecipeBook(manifest, seed, is_rebuilt=bool(shop.manifest_fault))
    strays = stray_files(shop.storage.files(PUZZLES), manifest)
    numbers = {int(named[1]) for name in strays if (named := PART_NAME.fullmatch(name))}
    manifest.next_part = max([manifest.next_part, *(number + 1 for number in numbers)])
    if shop.manifest_fault:
        _note_gaps(shop, numbers | {part.number for part in before})

    doubted = [
        part
        for part in before
        if f"{PUZZLES}/{part.file}" in bad
        or any(made.recipe not in shop.recipes for made in part.by_recipe)
    ]
    _put_back_renamed(shop, doubted, strays)
    shop.settle_schema(shop.parts_without({part.file for part in doubted}))
    with_bad_rows = {fault.file for fault in faults if fault.row and not fault.is_repeat}
    left = _regenerate_parts(shop, doubted, with_bad_rows)
    strays = stray_files(shop.storage.files(PUZZLES), shop.manifest)
    if files := [*left, *sorted(strays, key=lambda name: (len(name), name))]:
        claims = Claims(shop, files)
        shop.drop_statistics()
        for file in files:
            claims.take_back(file)
    for key in shop.recipes.altered:
        del shop.manifest.recipes[key]
    if shop.done.lost and MANIFEST not in bad:
        shop.copy_aside(MANIFEST)
    # A puzzle's number on the pages is its place, which holds only if rows were added at the end.
    places = [[(part.file, part.rows) for part in parts] for parts in (before, manifest.parts)]
    condemn_volumes(shop, bad, renumbered=places[1][: len(before)] != places[0])
    shop.save_manifest()
    shop.settle_schema(list(shop.manifest.parts))


def _note_gaps(shop: Workshop, numbers: Collection[int]) -> None:
    if missing := max(numbers) + 1 - len(numbers):
        first = part_name(next(n for n in range(len(numbers)) if n not in numbers))
        more = f", with {missing - 1:,} more" * (missing > 1)
        shop.done.lost.append(f"{PUZZLES}/{first} is missing{more}, and nothing records the rows.")


def _put_back_renamed(shop: Workshop, doubted: list[Part], strays: list[str]) -> None:
    names = {part.sha256: f"{PUZZLES}/{part.file}" for part in doubted}
    for stray in (f"{PUZZLES}/{name}" for name in strays if names):
        if name := names.pop(hashlib.sha256(shop.storage.read(stray) or b"").hexdigest(), None):
            shop.move_aside(name)
            shop.storage.move(stray, name)


def _regenerate_parts(shop: Workshop, parts: list[Part], with_bad_rows: set[str]) -> list[str]:
    """Returns the files of the parts that it leaves as they are."""
    left, unconfirmed = [], []

    def replace(part: Part, rows: pa.Table, is_another_part: bool) -> None:
        if is_another_part:
            shop.renumber(part.file)
        else:
            shop.copy_aside(f"{PUZZLES}/{part.file}")
        shop.store(part.file, rows)
        shop.done.regenerated += len(rows)

    for part in parts:
        data, found = shop.examine(part.file)
        held, is_proved = digest_of(found.rows), f"{PUZZLES}/{part.file}" not in with_bad_rows
        is_itself = found.is_intact or not damage_of(part, data)
        if is_proved and is_itself and part.ids in (None, held):
            left.append(part.file)  # Only its record is wrong, or it repeats another.
        elif (rows := regenerate(part, shop)) is None:
            left.append(part.file)
        elif are_the_same(rows, part, found.rows):
            is_sound = found.is_intact or (is_proved and found.is_readable)
            replace(part, rows, is_another_part=is_sound and held != digest_of(rows))
        elif part.ids:
            left.append(part.file)
        else:
            unconfirmed.append((part, rows))
    files, tables = [part.file for part, _ in unconfirmed], [rows for _, rows in unconfirmed]
    rest = shop.without({*left, *files})
    if not files or not complete_the_statistics(tables, rest, shop.storage.read(STATS)):
        return [*left, *files]
    for part, rows in unconfirmed:
        replace(part, rows, is_another_part=False)
    return left
