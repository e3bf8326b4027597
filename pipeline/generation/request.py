"""A request for a bank, as a command, a plan or a program makes it, checked before any work."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.bank.location import Location, locate
from pipeline.bank.writer import SEED_LIMIT, check_destination
from pipeline.config.drawings import read_pattern
from pipeline.config.variants import load_variant
from pipeline.errors import RequestError, one_of, option
from pipeline.generation.feasibility import feasible_bands
from pipeline.generation.grids import check_grids
from pipeline.generation.options import MAX_COUNT, parse_pages, parse_paper, resolve_distinct
from pipeline.generation.rarity import is_too_rare_for_symmetry
from pipeline.generation.recipe import ANY, Range, Recipe
from pipeline.grading.bands import even_shares, parse_bands
from pipeline.grading.names import technique_named
from pipeline.sudoku.symmetry import SYMMETRIES, usual_symmetry
from pipeline.sudoku.variant import Variant
from pipeline.text.ranges import parse_large_range, parse_range

if TYPE_CHECKING:
    from pipeline.bank.selection.exclusions import Exclusions
    from pipeline.generation.sample import Sample

DEFAULT_PAGES = 10_000
NO_BANK = Path("the new puzzles")
"""The `out` of a request whose rows stay in memory, as messages name it."""
_LEAST_PATIENCE, _MOST_PATIENCE = 0.001, 1_000_000

PathLike = str | os.PathLike[str]
Names = str | Iterable[str]
Span = str | float | tuple[float, float]


@dataclass(frozen=True)
class BankRequest:
    variant: Variant
    count: int
    out: Location
    recipe: Recipe
    """All but the band and the seed."""
    bands: tuple[str | None, ...]
    """None takes the first puzzles that qualify, in any band."""
    seed: int | None
    distinct: str
    exclusions: Exclusions | None
    sample: Sample | None
    pages: int
    paper: str | None
    patience: float = 1
    """It decides when to give up, and never which rows come, so it is no part of the recipe."""
    siblings: frozenset[Location] = frozenset()
    """The banks of its plan that could get the same puzzles, itself included. They share none."""
    after: frozenset[Location] = frozenset()
    """The banks of its plan that are filled before it."""
    counts_new_rows_only: bool = False
    """Whether its progress leaves out the rows that the bank has already."""

    def shares(self, seed: int) -> list[tuple[Recipe, int]]:
        """Each band's recipe and its part of the count."""
        shares = even_shares(self.count, self.bands)
        return [(replace(self.recipe, band=band, seed=seed), n) for band, n in shares.items()]


def make_request(
    variant: Variant | PathLike | None,
    count: int,
    *,
    out: PathLike | None = None,
    folder: PathLike = "banks",
    difficulty: Names | None = None,
    symmetry: str | None = None,
    minimal: bool = False,
    rating: Span | None = None,
    require: Names = (),
    clues: Span | None = None,
    pattern: PathLike | None = None,
    cage_size: Span | None = None,
    effort: Span | None = None,
    hardest: str | None = None,
    like: PathLike | Iterable[PathLike] = (),
    seed: int | None = None,
    distinct: str | None = None,
    exclude: PathLike | Iterable[PathLike] = (),
    pages: str | int = DEFAULT_PAGES,
    paper: str | None = None,
    patience: float = 1,
) -> BankRequest:
    """With no variant, it is the sample's, or else 9x9. With no `out`, it goes in `folder`."""
    _check_number("count", count, 1, MAX_COUNT)
    _check_patience(patience)
    variant, sample = _variant_and_sample(variant, _several(like))
    if seed is not None:
        _check_number("seed", seed, 0, SEED_LIMIT - 1)
    if pattern and (minimal or clues is not None):
        raise RequestError(
            f"{option('pattern')} fixes the clues: "
            f"leave out {option('minimal')} and {option('clues')}."
        )
    usual = sample.symmetry if sample else usual_symmetry(variant.board)
    recipe = Recipe(
        seed=0,
        symmetry=one_of(
            "symmetry",
            symmetry or ("none" if minimal or pattern else usual),
            SYMMETRIES,
        ),
        minimal=bool(minimal),
        rating=_range(rating, "rating", "3.0-4.4"),
        clues=_range(clues, "clues", "22-26"),
        require=tuple(sorted({technique_named(n, variant) for n in _names(require)})),
        pattern=read_pattern(Path(pattern), variant.board) if pattern else (),
        cage_size=_range(cage_size, "cage_size", "2-4"),
        effort=_range(effort, "effort", "400-600", parse_large_range),
        hardest=None if hardest is None else technique_named(hardest, variant),
        like=sample.models if sample else (),
        cages_like=sample.cages if sample else None,
    )
    if not symmetry and is_too_rare_for_symmetry(recipe.aim(variant), variant):
        recipe = replace(recipe, symmetry="none")
    named = None if difficulty is None else parse_bands(",".join(_names(difficulty)))
    aimed = bool(minimal or pattern or recipe.require or sample) or any(
        aim is not None for aim in (rating, clues, effort, hardest)
    )
    distinct = resolve_distinct(distinct, variant)
    check_grids(variant, count, distinct)
    request = BankRequest(
        variant=variant,
        count=count,
        out=locate(folder) / variant.name if out is None else locate(out),
        recipe=recipe,
        bands=feasible_bands(variant, recipe, named or ((None,) if aimed else None)),
        seed=seed,
        distinct=distinct,
        exclusions=None,
        sample=sample,
        pages=parse_pages(pages),
        paper=parse_paper(paper),
        patience=patience,
    )
    if out is not NO_BANK:
        check_destination(request.out, variant)
    return excluding(request, exclude)


def excluding(request: BankRequest, names: PathLike | Iterable[PathLike]) -> BankRequest:
    if not (names := _several(names)):
        return request
    from pipeline.bank.selection.exclusions import Exclusions  # Loads the readers, which is slow.

    exclusions = Exclusions(names, [request.variant])
    for bank in exclusions.banks:
        if bank.path in map(locate, names):
            check_board(request, bank.path, bank.variant)
    return replace(request, exclusions=exclusions)


def check_board(request: BankRequest, excluded: Location, held: Variant) -> None:
    """Naming a bank of another board is surely a mistake."""
    if held.board != request.variant.board:
        raise RequestError(
            f"{option('exclude', str(excluded))} holds {held.name} puzzles, which no "
            f"{request.variant.name} puzzle can repeat. Name a bank of the same size and board."
        )


def _several(names: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [names] if isinstance(names, str | os.PathLike) else list(names)


def _variant_and_sample(
    name: Variant | PathLike | None, sources: list[PathLike]
) -> tuple[Variant, Sample | None]:
    if not sources:
        return load_variant("9x9" if name is None else name), None
    from pipeline.generation.sample import read_sample  # Loads every reader, which is slow.

    variant = None if name is None else load_variant(name)
    sample = read_sample([os.fspath(source) for source in sources], variant)
    if variant and not variant.same_rules(sample.variant):
        raise RequestError(
            f"The sample holds {sample.variant.name} puzzles, whose grades say little of "
            f"{variant.name}. Leave out {option('variant')}, or give another sample."
        )
    return variant or sample.variant, sample


def _check_number(name: str, number: int, lowest: int, highest: int) -> None:
    if type(number) is not int or not lowest <= number <= highest:
        raise RequestError(
            f"{option(name)} is {number!r}. Give a whole number from {lowest} to {highest:,}."
        )


def _check_patience(patience: float) -> None:
    if type(patience) not in (int, float) or not _LEAST_PATIENCE <= patience <= _MOST_PATIENCE:
        raise RequestError(
            f"{option('patience')} is {patience!r}. Give a number from {_LEAST_PATIENCE} to "
            f"{_MOST_PATIENCE:,}, such as 10 to try ten times as long."
        )


def _names(names: Names) -> list[str]:
    return [
        name.strip()
        for text in ([names] if isinstance(names, str) else names)
        for name in text.split(",")
    ]


def _range(
    span: Span | None,
    name: str,
    example: str,
    parse: Callable[..., tuple[float, float]] = parse_range,
) -> Range:
    if span is None:
        return ANY
    ends = span if isinstance(span, tuple | list) else [span]
    low, high = (parse if isinstance(span, str) else parse_range)(
        "-".join("" if end == math.inf else str(end) for end in ends), name, example
    )
    return low, None if high == math.inf else high
