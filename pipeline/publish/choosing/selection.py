"""Choosing puzzles from a user's banks, which are only ever read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.bank import Bank
from pipeline.bank.filters import GradeRanges
from pipeline.bank.stats import UNGRADED
from pipeline.errors import RequestError, option
from pipeline.grading.bands import even_shares
from pipeline.publish.choosing.stock import (
    EVERY_BAND,
    Choice,
    checked,
    earliest,
    in_turn,
    remember,
    unprinted,
)
from pipeline.publish.choosing.techniques import needing
from pipeline.publish.listing import Printed
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_SOLVED_AT_ONCE = 256
_BAND = pc.coalesce(pc.field("difficulty"), pc.scalar(UNGRADED))


@dataclass(frozen=True)
class Selection:
    """Within a band the banks take turns, each giving its earliest rows."""

    banks: Sequence[Bank]
    bands: tuple[str, ...] = ()
    ranges: GradeRanges = field(default_factory=GradeRanges)
    ids: tuple[str, ...] = ()
    """Or their first digits."""
    require: tuple[str, ...] = ()
    """Techniques that a solve must use."""

    @property
    def variants(self) -> list[Variant]:
        return [bank.variant for bank in self.banks]

    def choose(self, count: int | None, printed: Printed, limit: int) -> list[Choice]:
        """So many puzzles, or all, which are added to `printed`. Those with ids come as listed.

        A count is split evenly over the bands named; with none named, as evenly as the banks allow.
        """
        seen = printed.copy()
        stocks = [self._stock(bank, seen, count or limit + 1) for bank in self.banks]
        queues = {band: in_turn(s[band] for s in stocks) for band in self.bands or EVERY_BAND}
        self._check_supply(count, queues, printed)
        if len(chosen := in_turn(queues.values())[:count]) > limit:
            raise too_many(limit)
        chosen.sort(key=lambda choice: self._places_of_ids.get(choice.row["id"], 0))
        return remember(printed, chosen)

    def take(self, band: str | None, count: int, printed: Printed) -> list[Choice]:
        """The next puzzles of one band, or of whichever come first."""
        if len(chosen := self._next(band, count, printed)) < count:
            raise self._too_few([band] if band else [], len(chosen), count, printed)
        return remember(printed, chosen)

    def spares(self, band: str, count: int, printed: Printed) -> list[Choice]:
        return [] if self.ids else remember(printed, self._next(band, count, printed))

    def _next(self, band: str | None, count: int, printed: Printed) -> list[Choice]:
        seen, bands = printed.copy(), [band] if band else EVERY_BAND
        queues = (
            remember(seen, earliest(self._rows(bank, bands, seen), bank, count))
            for bank in self.banks
        )
        return in_turn(queues)[:count]

    def _rows(self, bank: Bank, bands: Sequence[str], seen: Printed) -> Iterator[pa.Table]:
        id = pc.field("id")
        wanted = id.isin(list(self._places_of_ids)) if self.ids else id.is_valid()
        batches = unprinted(bank, wanted & _BAND.isin(bands) & self.ranges.condition(), seen)
        return self._needing(bank.variant, batches) if self.require else batches

    def _needing(self, variant: Variant, batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
        for batch in batches:
            for start in range(0, len(batch), _SOLVED_AT_ONCE):
                rows = batch.slice(start, _SOLVED_AT_ONCE)
                for name in self.require:
                    if len(rows):
                        rows = rows.filter(needing(name, Puzzles.from_table(variant, rows)))
                yield rows

    def _stock(self, bank: Bank, seen: Printed, depth: int) -> dict[str, list[Choice]]:
        """The bank's first rows that qualify, `depth` at most in each band."""
        stock: dict[str, list[Choice]] = defaultdict(list)
        open_bands = list(self.bands or EVERY_BAND)
        for rows in self._rows(bank, open_bands, seen):
            bands = rows["difficulty"].fill_null(UNGRADED)
            for band in open_bands:
                fresh = rows.filter(pc.equal(bands, band)).slice(0, depth - len(stock[band]))
                stock[band] += checked(bank, fresh)
            if not (open_bands := [band for band in open_bands if len(stock[band]) < depth]):
                break
        for choices in stock.values():
            remember(seen, choices)
        return stock

    @cached_property
    def _places_of_ids(self) -> dict[str, int]:
        """The whole ids, and where each was listed."""
        matches: dict[str, str] = dict.fromkeys((id.strip().lower() for id in self.ids), "")
        for length in {len(prefix) for prefix in matches}:
            prefixes = pa.array([prefix for prefix in matches if len(prefix) == length])
            for batch in (batch for bank in self.banks for batch in bank.batches(["id"])):
                starts = pc.utf8_slice_codeunits(batch["id"], 0, length)
                for id in batch["id"].filter(pc.is_in(starts, prefixes)).to_pylist():
                    if matches[id[:length]] not in ("", id):
                        raise RequestError(
                            f"Several ids start with {id[:length]!r}: give more of the id."
                        )
                    matches[id[:length]] = id
        for prefix, id in matches.items():
            if not id:
                raise RequestError(
                    f"No puzzle in {self._names} has an id that starts with {prefix[:40]!r}. "
                    "Check the id and the bank."
                )
        return {id: place for place, id in enumerate(dict.fromkeys(matches.values()))}

    def _check_supply(
        self, count: int | None, queues: dict[str, list[Choice]], printed: Printed
    ) -> None:
        found = {choice.row["id"] for queue in queues.values() for choice in queue}
        if not count and (missing := self._places_of_ids.keys() - found):
            raise RequestError(
                f"The puzzle {min(missing)} is excluded, or has another difficulty, rating, "
                "effort or solve. Drop its id, or the option that rules it out."
            )
        shares = [(self.bands, len(found), count or 1)]
        if self.bands and count:
            split = even_shares(count, self.bands)
            shares = [((band,), len(queues[band]), share) for band, share in split.items()]
        for bands, there, needed in shares:
            if there < needed:
                raise self._too_few(bands, there, needed, printed)

    def _too_few(
        self, bands: Sequence[str], there: int, needed: int, printed: Printed
    ) -> RequestError:
        ranges = " and ".join(f"in that range of {name}s" for name in self.ranges.given())
        words = [" or ".join(bands), "puzzles", ranges, "not yet printed" * bool(printed.ids)]
        aim = ""
        if self.require:
            words.append(f"that need {' and '.join(self.require)}")
            aim = f" --{'require' if self.require[1:] else 'hardest'} {','.join(self.require)}"
        return RequestError(
            f"Too few {' '.join(filter(None, words))} in {self._names}: {there:,} found, "
            f"{needed:,} needed. Ask for fewer or others, "
            f"or add more with `pipeline generate{aim}`."
        )

    @property
    def _names(self) -> str:
        return " and ".join(str(bank.path) for bank in self.banks)


def too_many(limit: int) -> RequestError:
    return RequestError(
        f"This print has room for {limit:,} puzzles at most. "
        f"Choose fewer with {option('count')} or {option('id')}, "
        f"and print the rest in a second run with {option('exclude')}."
    )
