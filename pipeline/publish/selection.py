"""Choosing the puzzles of a print from banks, and putting them in order of difficulty."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank import Bank
from pipeline.bank.filters import GradeRanges
from pipeline.bank.keys import default_distinct
from pipeline.bank.stats import UNGRADED
from pipeline.errors import RequestError, option
from pipeline.grading.bands import BANDS, even_shares
from pipeline.pages.solved import PRINTED_COLUMNS
from pipeline.publish.listing import Printed
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_ORDER = (*BANDS, UNGRADED)
_COLUMNS = [*PRINTED_COLUMNS, "fingerprint"]
_COLUMNS += ["difficulty", "rating", "rating_exact", "effort"]


@dataclass(frozen=True)
class Selection:
    banks: Sequence[Bank]
    bands: tuple[str, ...] = ()
    ranges: GradeRanges = field(default_factory=GradeRanges)
    count: int | None = None
    ids: tuple[str, ...] = ()


class Choice(NamedTuple):
    variant: Variant
    row: dict[str, Any]

    @property
    def band(self) -> str:
        return self.row["difficulty"] or UNGRADED


def select(selection: Selection, printed: Printed, limit: int) -> list[Choice]:
    """At most `limit` puzzles, easiest first, which are added to `printed`.

    A count is split evenly over the bands named; with none named, as evenly as the banks allow.
    Within a band the banks take turns, each giving its earliest rows.
    """
    if (selection.count or 0) > limit:
        raise _too_many(limit)
    ids = _whole_ids(selection.ids, selection.banks)
    seen = Printed(set(printed.ids), set(printed.fingerprints))
    depth = selection.count or limit + 1
    stocks = [_stock(bank, selection, ids, seen, depth) for bank in selection.banks]
    queues = {band: _in_turn(stock[band] for stock in stocks) for band in selection.bands or _ORDER}
    available = _in_turn(queues.values())
    _check_supply(selection, queues, ids, excluding=bool(printed.ids))
    chosen = available[: selection.count]
    if len(chosen) > limit:
        raise _too_many(limit)
    _remember(printed, chosen)
    variants = [bank.variant for bank in selection.banks]
    return sorted(
        chosen,
        key=lambda choice: (
            _ORDER.index(choice.band),
            variants.index(choice.variant),  # A page holds one variant.
            choice.row["rating"] or 0,
            choice.row["effort"] or 0,
        ),
    )


def _stock(
    bank: Bank, selection: Selection, ids: set[str], seen: Printed, depth: int
) -> dict[str, list[Choice]]:
    """The bank's first rows that qualify, `depth` at most in each band."""
    stock: dict[str, list[Choice]] = defaultdict(list)
    wanted = _filter(selection, ids, seen, bank.variant)
    open_bands = list(selection.bands or _ORDER)
    for batch in bank.batches(_COLUMNS):
        rows = pa.Table.from_batches([batch]).filter(wanted)
        bands = rows["difficulty"].fill_null(UNGRADED)
        for band in open_bands:
            fresh = rows.filter(pc.equal(bands, band)).slice(0, depth - len(stock[band]))
            stock[band] += _checked(bank, fresh)
        if not (open_bands := [band for band in open_bands if len(stock[band]) < depth]):
            break
    for choices in stock.values():
        _remember(seen, choices)
    return stock


def _filter(selection: Selection, ids: set[str], seen: Printed, variant: Variant) -> pc.Expression:
    id = pc.field("id")
    wanted = id.isin(list(ids)) if ids else id.is_valid()
    wanted &= selection.ranges.condition()
    for length in {len(prefix) for prefix in seen.ids}:
        prefixes = [prefix for prefix in seen.ids if len(prefix) == length]
        wanted &= ~pc.utf8_slice_codeunits(id, 0, length).isin(prefixes)
    if seen.fingerprints and default_distinct(variant) == "isomorph":
        wanted &= ~pc.field("fingerprint").isin(list(seen.fingerprints))
    return wanted


def _whole_ids(typed: Sequence[str], banks: Sequence[Bank]) -> set[str]:
    matches: dict[str, str | None] = dict.fromkeys(prefix.strip().lower() for prefix in typed)
    for length in {len(prefix) for prefix in matches}:
        prefixes = pa.array([prefix for prefix in matches if len(prefix) == length])
        for batch in (batch for bank in banks for batch in bank.batches(["id"])):
            starts = pc.utf8_slice_codeunits(batch["id"], 0, length)
            for id in batch["id"].filter(pc.is_in(starts, prefixes)).to_pylist():
                if matches[id[:length]] not in (None, id):
                    raise RequestError(
                        f"Several ids start with {id[:length]!r}: give more of the id."
                    )
                matches[id[:length]] = id
    for prefix, id in matches.items():
        if not id:
            raise RequestError(
                f"No puzzle in {_names(banks)} has an id that starts with {prefix[:40]!r}. "
                "Check the id and the bank."
            )
    return set(filter(None, matches.values()))


def _check_supply(
    selection: Selection, queues: dict[str, list[Choice]], ids: set[str], excluding: bool
) -> None:
    found = {choice.row["id"] for queue in queues.values() for choice in queue}
    if not selection.count and (missing := ids - found):
        raise RequestError(
            f"The puzzle {min(missing)} is excluded, or has another difficulty, rating or effort. "
            "Drop its id, or the option that rules it out."
        )
    shares = [(selection.bands, len(found), selection.count or 1)]
    if selection.bands and selection.count:
        split = even_shares(selection.count, selection.bands)
        shares = [((band,), len(queues[band]), share) for band, share in split.items()]
    for bands, there, needed in shares:
        if there < needed:
            words = [" or ".join(bands), "puzzles"]
            ranges = " and ".join(f"in that range of {n}s" for n in selection.ranges.given())
            words += [ranges] * bool(ranges)
            words += ["not yet printed"] * excluding
            raise RequestError(
                f"Too few {' '.join(words).strip()} in {_names(selection.banks)}: {there:,} found, "
                f"{needed:,} needed. Ask for fewer or others, or add more with `pipeline generate`."
            )


def _checked(bank: Bank, rows: pa.Table) -> list[Choice]:
    puzzles = Puzzles.from_table(bank.variant, rows)
    solutions = puzzles.with_clues(rows["solution"].to_pylist())
    is_whole = solutions.are_readable() & (solutions.clue_counts() == bank.variant.cell_count)
    for column, sound in (("puzzle", puzzles.are_readable()), ("solution", is_whole)):
        if not sound.all():
            raise RequestError(
                f"The {column} of {rows['id'][int(sound.argmin())]} in {bank.path} is damaged. "
                "`pipeline verify` names every such row."
            )
    return [Choice(bank.variant, row) for row in rows.to_pylist()]


def _remember(printed: Printed, choices: Sequence[Choice]) -> None:
    printed.ids.update(choice.row["id"] for choice in choices)
    printed.fingerprints.update(filter(None, (choice.row["fingerprint"] for choice in choices)))


def _in_turn(queues: Iterable[list[Choice]]) -> list[Choice]:
    return [choice for turn in zip_longest(*queues) for choice in turn if choice]


def _names(banks: Sequence[Bank]) -> str:
    return " and ".join(str(bank.path) for bank in banks)


def _too_many(limit: int) -> RequestError:
    return RequestError(
        f"This print has room for {limit:,} puzzles at most. "
        f"Choose fewer with {option('count')} or {option('id')}, "
        f"and print the rest in a second run with {option('exclude')}."
    )
