"""Which page holds what. All of it is settled before the first page is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from math import ceil
from typing import NamedTuple

from pipeline.pages.book import display
from pipeline.pages.book.contents import Book, FrontMatter, Run, Section
from pipeline.pages.book.display import ContentsLine
from pipeline.pages.book.how_to_play import HowToPlay
from pipeline.pages.canvas.pdf import Bookmark
from pipeline.pages.canvas.surface import Box, Surface
from pipeline.pages.layouts import choose_sheet
from pipeline.pages.sheet import Numbered, RunningHead, Sheet, body_of
from pipeline.pages.solved import SolvedPuzzle
from pipeline.pages.titles import title_of


@dataclass
class Placement:
    """Where a puzzle and its solution are printed."""

    number: int
    section: str
    run: Run
    puzzle: SolvedPuzzle
    page: int = 0
    solution_page: int | None = None


class Page(NamedTuple):
    draw: Callable[[Surface, Box], None] | None = None
    """None for a blank page."""
    numbered: bool = False


class Pagination:
    def __init__(self, book: Book, inner_margin: float) -> None:
        self.pages: list[Page] = []
        self.placements: list[Placement] = []
        self.bookmarks: list[Bookmark] = []
        self.sheets: dict[object, Sheet] = {}
        self.inner_margin = inner_margin
        self._book, self._style = book, book.style
        self._area = book.paper.type_area(1, inner_margin)
        self._contents: list[ContentsLine] = []
        if book.front:
            self._add_front(book.front)
        for section in book.sections:
            self._add_section(section)
        self._add_solutions()
        if book.front or book.style.printer:
            self._turn_to_right_hand_page()

    @property
    def _next_page(self) -> int:
        return len(self.pages) + 1

    def _add_front(self, front: FrontMatter) -> None:
        book, style = self._book, self._style
        self.pages += [
            Page(partial(display.draw_title_page, style=style, title=book.title, front=front)),
            Page(partial(display.draw_copyright_page, style=style, text=front.copyright)),
        ]
        runs = [run for section in book.sections for run in section.runs]
        rules = {(run.variant, run.symbols): run for run in runs}
        lines = len(rules) + len(book.sections) + any(run.solutions_per_page != 0 for run in runs)
        per_page = display.contents_lines_per_page(self._area, style)
        self.bookmarks.append(Bookmark("Contents", self._next_page))
        for page in range(ceil(lines / per_page)):
            shown = slice(page * per_page, (page + 1) * per_page)
            self.pages.append(Page(partial(self._draw_contents, shown), numbered=True))
        above_number = self._area.trimmed(bottom=style.text_size * 2)
        # Further rules can leave so few grids that a disguised answer is another puzzle's.
        answers = {solved.solution for run in runs if run.variant.words for solved in run.puzzles}
        for place, run in enumerate(rules.values()):
            name = title_of(run.variant)
            self._contents.append(ContentsLine("How to play", name, self._next_page))
            self.bookmarks.append(Bookmark(f"How to play {name}", self._next_page))
            how = HowToPlay(run, answers, above_number, style, with_tips=place == 0)
            self.pages += (Page(partial(how.draw, page), numbered=True) for page in range(len(how)))

    def _add_section(self, section: Section) -> None:
        puzzles = [(run, puzzle) for run in section.runs for puzzle in run.puzzles]
        placements = [
            Placement(number, section.title, run, puzzle)
            for number, (run, puzzle) in enumerate(puzzles, len(self.placements) + 1)
        ]
        self.placements += placements
        start = self._open(section.title, _numbers(placements), section.text)
        self._add_grids(placements, section.title, solutions=False)
        self.bookmarks.append(Bookmark(section.title, start, _bands(placements)))

    def _add_solutions(self) -> None:
        if placements := [p for p in self.placements if p.run.solutions_per_page != 0]:
            self.bookmarks.append(Bookmark("Solutions", self._open("Solutions", "", "")))
            self._add_grids(placements, "Solutions", solutions=True)

    def _open(self, title: str, detail: str, text: str) -> int:
        """Start a part of the document, in a book with a page of its own, and say where."""
        if not self._book.front:
            return self._next_page
        self._turn_to_right_hand_page()
        self._contents.append(ContentsLine(title, detail, self._next_page))
        self.pages.append(
            Page(
                partial(
                    display.draw_opener, style=self._style, title=title, detail=detail, text=text
                )
            )
        )
        return len(self.pages)

    def _add_grids(self, placements: Sequence[Placement], title: str, *, solutions: bool) -> None:
        head = RunningHead(self._book.title, title, self._area.width, self._style)

        def kind_of_page(placement: Placement) -> tuple[int, object]:
            # Solutions carry no rules, so variants may share their pages.
            sheet = self._sheet(placement.run, solutions)
            return sheet.per_page, (sheet.grid.width, sheet.grid.height) if solutions else sheet

        for (per_page, _), group in groupby(placements, kind_of_page):
            while shown := list(islice(group, per_page)):
                for placement in shown:
                    if solutions:
                        placement.solution_page = self._next_page
                    else:
                        placement.page = self._next_page
                draw = partial(self._draw_grids, head, shown, solutions)
                self.pages.append(Page(draw, numbered=True))

    def _sheet(self, run: Run, solutions: bool) -> Sheet:
        per_page = run.solutions_per_page if solutions else run.per_page
        key = run.variant, run.symbols, per_page, solutions
        if key not in self.sheets:
            body = body_of(self._area, self._style)
            self.sheets[key] = choose_sheet(
                run.variant, run.symbols, body, self._style, per_page, solutions=solutions
            )
        return self.sheets[key]

    def _turn_to_right_hand_page(self) -> None:
        if len(self.pages) % 2:
            self.pages.append(Page())

    def _draw_contents(self, shown: slice, surface: Surface, area: Box) -> None:
        display.draw_contents(surface, area, self._style, self._contents[shown])

    def _draw_grids(
        self,
        head: RunningHead,
        shown: Sequence[Placement],
        solutions: bool,
        surface: Surface,
        area: Box,
    ) -> None:
        surface.stamp(head, area.left, area.top)
        body = body_of(area, self._style)
        for place, placement in enumerate(shown):
            other_page = placement.page if solutions else placement.solution_page
            numbered = Numbered(placement.number, placement.puzzle, other_page)
            self._sheet(placement.run, solutions).draw_numbered(surface, body, place, numbered)


def _numbers(placements: Sequence[Placement]) -> str:
    first, last = placements[0].number, placements[-1].number
    return f"Puzzle {first}" if first == last else f"Puzzles {first}\N{EN DASH}{last}"


def _bands(placements: Sequence[Placement]) -> list[Bookmark]:
    """Where each band starts, if there are several."""
    starts = [
        Bookmark(band.capitalize(), next(group).page)
        for band, group in groupby(placements, lambda placement: placement.puzzle.band)
    ]
    return starts if starts[1:] else []
