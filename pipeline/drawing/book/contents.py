"""What a document holds, before it is laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.drawing.book.page import OwnPages
from pipeline.drawing.own_pictures import Logo
from pipeline.drawing.paper import Paper
from pipeline.drawing.solved import SolvedPuzzle
from pipeline.drawing.steps.lesson import BookLesson
from pipeline.drawing.style import Style
from pipeline.sudoku.variant import Variant


@dataclass(frozen=True)
class PuzzleRun:
    """Puzzles of one variant that follow each other. A count of None is chosen to suit."""

    variant: Variant
    symbols: tuple[str, ...]
    puzzles: Sequence[SolvedPuzzle]
    per_page: int | None = None
    solutions_per_page: int | None = None
    """0 leaves the solutions out."""


@dataclass(frozen=True)
class Section:
    title: str
    runs: Sequence[PuzzleRun]
    text: str = ""
    lesson: BookLesson | None = None


@dataclass(frozen=True)
class FrontMatter:
    subtitle: str = ""
    author: str = ""
    publisher: str = ""
    copyright: str = ""
    logo: Logo | None = None
    pages: Sequence[OwnPages] = ()


@dataclass(frozen=True)
class Book:
    title: str
    sections: Sequence[Section]
    paper: Paper
    style: Style
    front: FrontMatter | None = None
    """Without it, the document is only its puzzles and their solutions."""
    stock: str = "white"
    margins: Mapping[str, float] = field(default_factory=dict)
    """Those that the user chose, by side."""
    back: Sequence[OwnPages] = ()
    is_for_adults: bool = False
    """Even shapes and pictures come with the usual rules."""
