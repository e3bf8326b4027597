"""`pipeline.generate`."""

from collections.abc import Iterable

import pyarrow as pa

from pipeline.bank import open_bank
from pipeline.errors import RunError
from pipeline.execution.connect import open_executor
from pipeline.execution.coordinator import coordinate
from pipeline.generation.dealers import TableDealer
from pipeline.generation.request import NO_BANK, Names, PathLike, Span, make_request
from pipeline.generation.run import fill_banks
from pipeline.sudoku.variant import Variant


class _Unsaid(str):
    """A default that gives way to the variant of a sample."""


_NINE = _Unsaid("9x9")


def generate(
    variant: Variant | PathLike = _NINE,
    count: int = 1,
    *,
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
    out: PathLike | None = None,
    workers: int | None = None,
    broker: str | None = None,
    patience: float = 1,
) -> pa.Table:
    """Make puzzles, proved unique, and return them with a bank's columns.

    The options are those of `pipeline generate`, and a seed gives the same rows as there. With
    `out`, that bank is made or topped up, without pages, and all its rows are returned.
    Raises RequestError for a request that cannot be met and RunError if the run falls short.
    """
    request = make_request(
        None if variant is _NINE else variant,
        count,
        out=NO_BANK if out is None else out,
        difficulty=difficulty,
        symmetry=symmetry,
        minimal=minimal,
        rating=rating,
        require=require,
        clues=clues,
        pattern=pattern,
        cage_size=cage_size,
        effort=effort,
        hardest=hardest,
        like=like,
        seed=seed,
        distinct=distinct,
        exclude=exclude,
        pages=0,
        patience=patience,
    )
    with open_executor(workers, broker, is_small=count == 1) as executor:
        if out is not None:
            _refuse(fill_banks([request], executor)[0].shortfalls)
            return open_bank(request.out).table()
        coordinate(executor, [dealer := TableDealer(request)])
    _refuse(dealer.shortfalls())
    return dealer.table()


def _refuse(shortfalls: list[str]) -> None:
    if shortfalls:
        raise RunError(" ".join(shortfalls))
