"""Where the puzzles of a section or a day come from."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

from pipeline.bank import Bank, open_bank
from pipeline.bank.filters import GradeRanges
from pipeline.config.choosing import Source
from pipeline.errors import PipelineError, as_key, options_spelled
from pipeline.generation.request import BankRequest, make_request
from pipeline.grading.bands import BANDS, even_shares, parse_bands
from pipeline.jobs.generate import generate_job, generate_request
from pipeline.jobs.messages import unpack
from pipeline.jobs.recipe import Recipe
from pipeline.pages.solved import SolvedPuzzle
from pipeline.publish.choosing.selection import Selection
from pipeline.publish.choosing.stock import Choice, in_turn
from pipeline.publish.choosing.workshop import Workshop
from pipeline.publish.listing import Printed
from pipeline.sudoku.variant import Variant

_STAND_IN_ATTEMPTS = 8


@dataclass(frozen=True)
class Commission:
    """Puzzles that are generated, to be had as a `Selection`'s are.

    It gives fewer than are asked for until its workshop has settled.
    """

    request: BankRequest
    workshop: Workshop

    @property
    def variants(self) -> list[Variant]:
        return [self.request.variant]

    @property
    def bands(self) -> tuple[str, ...]:
        return tuple(filter(None, self.request.bands))

    @property
    def banks(self) -> list[Bank]:
        """Those that are there."""
        banks = (self.workshop.bank_of(self._of(band)) for band in self.request.bands)
        return list(filter(None, banks))

    def choose(self, count: int | None, printed: Printed, limit: int) -> list[Choice]:
        shares = even_shares(count or 0, self.request.bands)
        return in_turn(self.take(band, share, printed) for band, share in shares.items())

    def take(self, band: str | None, count: int, printed: Printed) -> list[Choice]:
        return self.workshop.take(self._of(band), count, printed, is_needed=True)

    def spares(self, band: str, count: int, printed: Printed) -> list[Choice]:
        """None where more than a band is aimed at, since such puzzles may take long to find."""
        recipe = self.request.recipe
        if band not in self.bands or recipe != Recipe(recipe.seed, symmetry=recipe.symmetry):
            return []
        return self.workshop.take(self._of(band), count, printed, is_needed=False)

    def like_a_part(self, part: int, parts: int) -> Self:
        """Like one of so many equal parts of its sample, which rise in effort from part 0."""
        recipe, sample = self.request.recipe, self.request.sample
        start, end = (len(recipe.like) * place // parts for place in (part, part + 1))
        recipe = replace(recipe, like=recipe.like[start : max(end, start + 1)])
        if sample and part:  # Its faults are named once.
            sample = replace(sample, warning=None)
        return replace(self, request=replace(self.request, recipe=recipe, sample=sample))

    def stand_ins(self, count: int) -> list[SolvedPuzzle]:
        """One easy puzzle over and over, which takes as much room as the real ones will."""
        variant, recipe = self.request.variant, Recipe(0, BANDS[0], "none")
        for attempt in range(_STAND_IN_ATTEMPTS):
            made = unpack(generate_job(variant, generate_request(recipe, attempt, 1))["rows"])
            for row in made.to_pylist():
                return [SolvedPuzzle.from_row(variant, row, (self.bands or BANDS)[0])] * count
        return []

    def _of(self, band: str | None) -> BankRequest:
        return replace(self.request, bands=(band,))


Supplier = Selection | Commission


def supplier_of(
    source: Source, count: int, seed: int | None, workshop: Workshop, ids: tuple[str, ...] = ()
) -> Supplier:
    """Checked as far as it can be before any work. `seed` is the file's."""
    if source.banks:
        return Selection(
            bands=() if source.difficulty is None else parse_bands(source.difficulty),
            ranges=GradeRanges.parse(source.rating, source.effort),
            ids=ids,
            require=tuple(filter(None, map(str.strip, (source.require or "").split(",")))),
            banks=[open_bank(name) for name in dict.fromkeys(source.banks)],
        )
    aims: dict[str, Any] = {"variant": None, "seed": seed} | source.aims()
    with options_spelled(as_key):
        # The workshop names the banks, which it can do only from the finished request.
        request = make_request(count=count, out=workshop.folder / ".unnamed", pages=0, **aims)
    return Commission(request, workshop)


@contextmanager
def naming(place: str | None) -> Iterator[None]:
    """Errors within begin with the place in the file, such as `In the section 'Easy'`."""
    try:
        yield
    except PipelineError as error:
        raise (type(error)(f"{place}: {error}") if place else error) from None
