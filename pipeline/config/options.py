"""The options of `generate`, each declared once.

A declaration gives the option's flag, its key in plans, books and calendars, and its keyword in the
library. `pipeline --help` loads this module, so it imports neither pydantic nor click.
"""

import math
import os
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, TypedDict, get_type_hints

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Names = str | Iterable[str]
Span = str | float | tuple[float, float]


class Kind(Enum):
    """What an option takes. The command line and the TOML files each read a kind in one way."""

    FLAG = auto()
    INTEGER = auto()
    NUMBER = auto()
    WORD = auto()
    WORDS = auto()
    RANGE = auto()
    WORD_OR_INTEGER = auto()
    VARIANT = auto()
    FILE = auto()
    FILES = auto()
    """In a TOML file, these and a variant's file are looked for beside it."""
    PLACE = auto()
    PLACES = auto()
    """Of banks, which a plan names from the current folder."""


class Option(NamedTuple):
    kind: Kind
    metavar: str | None
    help: str


class Aims(TypedDict, total=False):
    """What the puzzles must be like. A book's section and a calendar's day take these too."""

    difficulty: Annotated[
        Names | None,
        Option(
            Kind.WORDS,
            "BANDS",
            "Bands that share the count: easy, medium, hard, expert, extreme.  "
            "[default: easy,medium,hard]",
        ),
    ]
    rating: Annotated[
        Span | None, Option(Kind.RANGE, "RANGE", "Only ratings in a range, such as 3.0-4.4.")
    ]
    require: Annotated[
        Names, Option(Kind.WORDS, "TECHNIQUE", "A technique that the solve uses, such as x-wing.")
    ]
    hardest: Annotated[
        str | None,
        Option(
            Kind.WORD,
            "TECHNIQUE",
            "For lessons: a technique that the solve needs, with nothing harder, "
            "such as x-wing or skyscraper.",
        ),
    ]
    effort: Annotated[
        Span | None, Option(Kind.RANGE, "RANGE", "Only efforts in a range, such as 400-600.")
    ]
    like: Annotated[
        Paths,
        Option(
            Kind.FILES,
            "FILE",
            "Puzzles of your own, or a bank, whose variant, symmetry and feel the new ones take. "
            "May be repeated.",
        ),
    ]
    clues: Annotated[
        Span | None, Option(Kind.RANGE, "RANGE", "Only clue counts in a range, such as 22-26.")
    ]
    minimal: Annotated[
        bool, Option(Kind.FLAG, None, "Only puzzles from which no single clue can go.")
    ]
    pattern: Annotated[
        PathLike | None, Option(Kind.FILE, "FILE", "A drawing of where the clues go.")
    ]
    cage_size: Annotated[
        Span | None, Option(Kind.RANGE, "RANGE", "The cells in a killer's cages, such as 2-4.")
    ]
    symmetry: Annotated[
        str | None,
        Option(
            Kind.WORD,
            "NAME",
            "rotate180, rotate90, mirror, transpose or none.  "
            "[default: rotate180, or none for the rarest aims]",
        ),
    ]
    patience: Annotated[
        float, Option(Kind.NUMBER, "N", "Try N times as long before giving up.  [default: 1]")
    ]
    seed: Annotated[
        int | None,
        Option(
            Kind.INTEGER, None, "Gives the same rows again.  [default: the bank's, or a new one]"
        ),
    ]


class RowOptions(Aims, total=False):
    """All that decides which rows come, and where they go."""

    out: Annotated[
        PathLike | None, Option(Kind.PLACE, "BANK", "The bank's folder.  [default: banks/VARIANT]")
    ]
    exclude: Annotated[
        Paths,
        Option(
            Kind.PLACES,
            "PUZZLES",
            "Leave out these puzzles and their isomorphs: a bank, a folder of banks, a print's "
            "list, a calendar, or any file of puzzles. Repeatable.",
        ),
    ]
    distinct: Annotated[
        str | None,
        Option(
            Kind.WORD,
            "exact|isomorph",
            "What counts as a repeat.  [default: isomorph; exact up to 5x5]",
        ),
    ]


class BankOptions(RowOptions, total=False):
    """Those, and what a bank's pages are like."""

    pages: Annotated[
        str | int,
        Option(Kind.WORD_OR_INTEGER, "all|none|N", "How many puzzles get pages.  [default: 10000]"),
    ]
    paper: Annotated[str | None, Option(Kind.WORD, "a4|letter", "The pages' size.  [default: a4]")]


def _declared_in(options: type) -> dict[str, Option]:
    hints = get_type_hints(options, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


# These two come first everywhere, and the library takes them by position.
VARIANT = Option(
    Kind.VARIANT,
    "NAME",
    "A name from `pipeline variants`, or a TOML file that defines one.  [default: 9x9]",
)
COUNT = Option(Kind.INTEGER, None, "How many such puzzles the bank should hold.")

AIMS = {"variant": VARIANT, **_declared_in(Aims)}
OPTIONS = {"variant": VARIANT, "count": COUNT, **_declared_in(BankOptions)}


def check_keywords(function: str, given: Mapping[str, Any], options: type) -> None:
    """Refuse an unknown keyword, as Python does for a function that spells its keywords out."""
    for name in given.keys() - options.__annotations__.keys():
        raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")


def paths_in(paths: Paths) -> list[str]:
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.fspath(path) for path in several]


def names_in(names: Names) -> list[str]:
    """Each text may hold several names, with commas between them."""
    texts = [names] if isinstance(names, str) else names
    return [name.strip() for text in texts for name in text.split(",")]


def range_as_text(span: Span) -> str:
    """A number or a pair of ends, as it would be typed."""
    ends = span if isinstance(span, tuple | list) else [span]
    return "-".join("" if end == math.inf else str(end) for end in ends)
