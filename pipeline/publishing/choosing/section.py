"""One section's puzzles: those that it keeps from an earlier print, and then new ones."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from itertools import compress, groupby
from pathlib import Path

from pipeline.bank import Bank
from pipeline.bank.lists.print_list import Listed
from pipeline.bank.selection.selector import Criteria, fair_shares, whole_ids
from pipeline.bank.stored import StoredPuzzle
from pipeline.config.book import BookFile, SectionFile
from pipeline.config.choosing import FILTERS, ChoiceKeys
from pipeline.errors import RequestError
from pipeline.grading.bands import even_shares, parse_bands
from pipeline.publishing.choosing.generated_banks import GeneratedBanks
from pipeline.publishing.choosing.ordering import in_order
from pipeline.publishing.choosing.sources import (
    BankSource,
    GeneratedSource,
    PuzzleSource,
    naming,
    source_of,
    too_many,
)
from pipeline.publishing.choosing.taken import Taken
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_NAMING_FILES = ("banks", "like", "pattern", "variant")
# A puzzle is known to meet one of these aims only if it is in the bank that was made for that aim.
_BEYOND_CHECKING = {"hardest", "minimal", "pattern", "like", "cage_size"}


class SectionChoice:
    def __init__(self, plan: BookFile, keys: SectionFile, generated: GeneratedBanks) -> None:
        self._plan, self.keys, self._generated = plan, keys, generated
        self.order = keys.order or (None if keys.ids else plan.order or "effort")
        """The order of the puzzles. None keeps the order of the section's ids."""
        self._ids = list(dict.fromkeys(id.strip().lower() for id in keys.ids))
        self.kept: list[Listed] = []
        self.earlier: list[Listed] = []
        """The section as it was printed, if it asks for the same now."""

    def naming(self) -> AbstractContextManager[None]:
        is_plain = len(self._plan.sections) == 1 and self.keys.banks
        return naming(None if is_plain else f"In the section {self.keys.title!r}")

    @cached_property
    def request(self) -> dict[str, str]:
        """The keys that choose its puzzles, as its list records them."""
        chooses = ChoiceKeys.model_fields.keys() - {"seed", "patience"}
        keys = {key: getattr(self.keys, key) for key in chooses}
        keys |= {"order": self.order, "ids": bool(self._ids)}
        for key in _NAMING_FILES:
            names = [keys[key]] if isinstance(keys[key], str) else keys[key] or ()
            keys[key] = " ".join(map(self._as_typed, names))
        return {key: str(value) for key, value in sorted(keys.items()) if value}

    def _as_typed(self, name: str) -> str:
        """A file's name without the book file's folder, so that it is the same from anywhere."""
        path, home = Path(name), (self._plan.path or Path()).parent
        return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()

    @cached_property
    def _source_or_error(self) -> PuzzleSource | RequestError:
        """A section that keeps all its puzzles needs no source, so its banks may be gone."""
        try:
            return source_of(self.keys, self.keys.count or 1, self._plan.seed, self._generated)
        except RequestError as error:
            return error

    @property
    def source(self) -> PuzzleSource:
        if isinstance(source := self._source_or_error, RequestError):
            raise source
        return source

    @property
    def variants(self) -> list[Variant]:
        """The variants of the section's source, if that still exists."""
        return [] if isinstance(source := self._source_or_error, RequestError) else source.variants

    @property
    def banks(self) -> Sequence[Bank]:
        """The section's banks that still exist."""
        return [] if isinstance(source := self._source_or_error, RequestError) else source.banks

    def keep(self, offered: Sequence[Listed]) -> set[str]:
        """Keep the offered puzzles that fit, as far as there is room. Returns their ids."""
        if self.is_complete or not offered:
            return set()
        fitting = set[str]()
        for _, group in groupby(offered, lambda each: each.request):
            alike = list(group)
            fitting |= self._fitting(_puzzles(alike), alike[0].request)
        kept = self._within_room([each for each in offered if each.id in fitting])
        self.kept += kept
        return {each.id for each in kept}

    def choose(self, taken: Taken, limit: int) -> list[StoredPuzzle]:
        """The new puzzles that the section still needs. The print has room for `limit` of them."""
        if self.is_complete:
            return []
        source, count = self.source, self.keys.count
        if isinstance(source, BankSource):
            source = replace(source, kept=_bands(self.kept))
        lacking = count and count - len(self.kept)
        if (lacking or 0) > limit:
            raise too_many(limit)
        if isinstance(source, BankSource) and self._ids:
            return source.by_id(self._ids_not_kept(), lacking, taken)
        if not lacking:
            assert isinstance(source, BankSource)
            return source.take_all(limit, taken, needs_one=not self.kept)
        if self.kept and (by_band := self._lacking_by_band()).total() == lacking:
            return [each for band, n in by_band.items() for each in source.take(band, n, taken)]
        return source.choose(lacking, taken)

    def arranged(self, new: list[StoredPuzzle]) -> list[StoredPuzzle]:
        """The kept puzzles and these new ones, in order. Kept ones move only if they must."""
        kept = _puzzles(self.kept)
        if not self.order:
            return sorted(kept + new, key=self._place_among_ids)
        variants = list(dict.fromkeys([*(each.variant for each in kept), *self.variants]))
        new = in_order(new, self.order, variants)
        if not new and self._kept_are_in_order:
            return kept
        places: dict[str, StoredPuzzle | None] = dict.fromkeys(each.id for each in self.earlier)
        places |= {each.id: each for each in kept}
        if len(places) == len(self.earlier) == len(kept) + len(new) and len(variants) == 1:
            replacements = iter(new)
            return [each or next(replacements) for each in places.values()]
        return in_order(kept + new, self.order, variants)

    @property
    def is_complete(self) -> bool:
        if self.keys.count:
            return len(self.kept) == self.keys.count
        if self._ids:
            return not self._ids_not_kept()
        # It took all that its banks had, and must not grow with them.
        return any(each.request in (self.request, None) for each in self.kept)

    @property
    def _kept_are_in_order(self) -> bool:
        first = self.kept[0] if self.kept else Listed("", None)
        if any((e.section, e.request) != (first.section, first.request) for e in self.kept):
            return False
        if first.request is None:
            return not (self.keys.order or self._plan.order)
        return first.request.get("order") == self.order

    def _fitting(self, puzzles: list[StoredPuzzle], asked: Mapping[str, str] | None) -> set[str]:
        """The ids of the puzzles that fit.

        They met the keys in `asked`, so only new keys are checked.
        """
        changed = {k: v for k, v in self.request.items() if asked is None or asked.get(k) != v}
        if self._ids:
            puzzles = self._named_by_ids(puzzles)
        if not self.keys.banks and (self.variants or changed):
            [variant] = self.source.variants
            fit = {each: each.same_rules(variant) for each in {each.variant for each in puzzles}}
            puzzles = [each for each in puzzles if fit[each.variant]]
        if "banks" in changed:
            puzzles = self._in_its_banks(puzzles)
        elif not self.keys.banks and changed.keys() & _BEYOND_CHECKING:
            return {each.id for each in self._in_its_banks(puzzles)}
        elif not self.keys.banks and changed.keys() & {"clues", "symmetry"}:
            puzzles = self._shaped(puzzles, changed)
        difficulty, rating, effort, require = map(changed.get, FILTERS)
        return Criteria.parse(difficulty, rating, effort, require or "").ids_meeting(puzzles)

    def _in_its_banks(self, puzzles: list[StoredPuzzle]) -> list[StoredPuzzle]:
        found = whole_ids(self.source.banks, [each.id for each in puzzles])
        return [each for each in puzzles if each.id in found]

    def _shaped(self, puzzles: list[StoredPuzzle], changed: Iterable[str]) -> list[StoredPuzzle]:
        """The puzzles with the clues and the symmetry that a generated section now asks for."""
        source = self.source
        assert isinstance(source, GeneratedSource)
        if not puzzles:
            return []
        recipe = source.request.recipe
        batch = Puzzles.of(source.request.variant, [each.puzzle for each in puzzles])
        clues, (fewest, most) = batch.clue_counts(), recipe.clues
        fit = (clues >= fewest) & (clues <= (batch.variant.cell_count if most is None else most))
        if "symmetry" in changed:
            fit &= batch.have_symmetry(recipe.symmetry)
        return list(compress(puzzles, fit))

    def _named_by_ids(self, puzzles: list[StoredPuzzle]) -> list[StoredPuzzle]:
        """The puzzles that the section's ids name.

        A prefix that several puzzles share names none.
        """
        places = Counter(map(self._place_among_ids, puzzles))
        return [
            each
            for each in puzzles
            if (place := self._place_among_ids(each)) < len(self._ids) and places[place] == 1
        ]

    @cached_property
    def _places_of_ids(self) -> dict[str, int]:
        return {start: place for place, start in enumerate(self._ids)}

    def _place_among_ids(self, puzzle: StoredPuzzle) -> int:
        """A puzzle's index among the section's ids, or one past the last if it is not there."""
        places, last = self._places_of_ids, len(self._ids)
        return min(places.get(puzzle.id[:length], last) for length in range(len(puzzle.id) + 1))

    def _ids_not_kept(self) -> list[str]:
        kept = {each.id[:length] for each in self.kept for length in range(1, len(each.id) + 1)}
        return [start for start in self._ids if start not in kept]

    def _shares(self) -> Counter[str]:
        """The count of each band, if the section fixes that."""
        if not self.keys.banks:
            bands = self.source.bands
        else:
            bands = () if self.keys.difficulty is None else parse_bands(self.keys.difficulty)
        return Counter(even_shares(self.keys.count or 0, bands) if bands else {})

    def _lacking_by_band(self) -> Counter[str]:
        return (_bands(self.earlier) or self._shares()) - _bands(self.kept)

    def _within_room(self, fitting: list[Listed]) -> list[Listed]:
        """The puzzles to keep: the first of each band, so that few of them change their numbers."""
        if not (count := self.keys.count) or not fitting:
            return fitting
        left = count - len(self.kept)
        if all(each.request == self.request for each in fitting):
            return fitting[:left]
        shares = self._shares()
        room = shares - _bands(self.kept) if shares else Counter(fair_shares(left, _bands(fitting)))
        kept = []
        for each, puzzle in zip(fitting, _puzzles(fitting), strict=True):
            if room[puzzle.band] > 0:
                room[puzzle.band] -= 1
                kept.append(each)
        return kept[:left]


def _puzzles(listed: Iterable[Listed]) -> list[StoredPuzzle]:
    return [each.puzzle for each in listed if each.puzzle]


def _bands(listed: Iterable[Listed]) -> Counter[str]:
    return Counter(each.band for each in _puzzles(listed))
