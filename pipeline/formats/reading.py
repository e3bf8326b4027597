"""The way in for users' puzzles: any form, detected from the text itself, as a stream."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from pipeline.errors import RequestError
from pipeline.formats.drawn.bare import bare_cells
from pipeline.formats.entry import Draft, Entry, Find, Unreadable
from pipeline.formats.interpreting import Interpreter
from pipeline.formats.lines import read_lines
from pipeline.formats.links.finding import has_link
from pipeline.formats.markup import read_markup
from pipeline.formats.oneline import LABEL, plain
from pipeline.formats.records import read_records
from pipeline.formats.table import Table
from pipeline.sudoku.board import GAP, Board, size_of
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.symbols import Symbols
from pipeline.sudoku.variant import Variant
from pipeline.text.decoding import STANDARD_INPUT, Source, Text, open_text, source_name

TYPED = "the typed puzzle"
_SAMPLE_CHARACTERS = 4096
_MARKUP = re.compile(r"^\s*<(?:\?xml|!doctype|!--|[a-z][\w:]*[\s>])", re.IGNORECASE | re.MULTILINE)
_LITERAL = re.compile(
    r"""
    [\[({] \s* [\[({]                               # a list of lists
    | \{ \s* (?: ["'\u201c] | \w+ \s* : )           # an object
    | \[ \s* ["'] | = \s* \( \s* ["'] [^\n]* ,      # a list of strings
    | = \s* [\[{] \s* \d                            # a list of numbers with a name
    | (?:^|=) \s*+ [\[{] (?: [^\n\]]* \n             # a list that runs over lines,
        | (?: [^\s\],;]*+ [,;\ ]++ ){30} )          # or is longer than any row
    """,
    re.MULTILINE | re.VERBOSE,
)
_BRACKETED = re.compile(r"""[][{}<>"',]""")
_COMMENTS = re.compile(r"^\s*(?:#|//).*", re.MULTILINE)
_FILE_NAME = re.compile(r"[\\/].*[A-Za-z]{3}|[A-Za-z_]{2}.*\.[a-z][a-z0-9]{1,9}$|^\S{0,11}$")


def read_puzzles(
    sources: Iterable[Source], variant: Variant | None = None, symbols: Symbols | None = None
) -> Iterator[Entry]:
    """An entry for each puzzle, in order. A source is a file, `-`, or the text of a puzzle.

    A missing file is refused here and now. A file that holds no puzzle, is no text or passes a
    limit is refused when it is reached, or gives an entry with an error if it is one of several.
    """
    sources = list(sources)
    if variant and symbols:
        symbols.for_size(variant.size)
    for source in sources:
        if source != STANDARD_INPUT and not _is_typed(source) and not _is_readable(source):
            with open_text(source):
                pass
    if len(sources) == 1:
        return _entries(sources[0], variant, symbols)
    return chain.from_iterable(_entries_or_error(source, variant, symbols) for source in sources)


def read_grid(
    cells: str | list[str],
    variant: Variant | None,
    symbols: Symbols | None,
    regions: str | None,
    marks: Sequence[Any] | None,
) -> Puzzle:
    """The one puzzle in a text, or in a label for each cell. Raises RequestError."""

    def entry(find: Find) -> Entry:
        if isinstance(find, Draft):
            own = find.marks if marks is None else marks
            find = find._replace(regions=regions or find.regions, marks=own)
        return Interpreter(TYPED, variant, symbols).entry(find)

    finds = _single_finds(cells, variant) if isinstance(cells, str) else [Draft(1, cells)]
    entries = list(map(entry, finds))
    if not (puzzles := [entry.puzzle for entry in entries if entry.puzzle]):
        raise RequestError(entries[0].error)
    if isinstance(finds[0], Draft) and finds[0].note:
        warnings.warn(finds[0].note, stacklevel=3)
    if len({len(puzzle.clues) for puzzle in puzzles}) == 1:
        return puzzles[0]
    # Either a title was taken for cells, which then clash, or some cells for a title.
    return min(puzzles, key=lambda puzzle: (bool(puzzle.clashes()), -len(puzzle.clues)))


def _single_finds(text: str, variant: Variant | None) -> list[Find]:
    """What the text is in the form that it seems to have, and as nothing but cells."""
    finds = list(_finds(Text.of(text, TYPED), variant.board if variant else None))
    faulty = [f for f in finds if not (isinstance(f, Draft) and _is_whole(f, variant))]
    bare = Draft(1, bare_cells(text))
    if len(finds) <= 1:
        return finds if finds and has_link(text) else [*finds, bare]
    if size_of(len(bare.labels)):
        return [bare]
    cause = f"The text holds {len(finds)} puzzles. `pipeline.read` gives each of them."
    return faulty[:1] or [Unreadable(1, cause)]


def _is_whole(draft: Draft, variant: Variant | None) -> bool:
    count = len(draft.labels)
    counts = (variant.board.area, variant.cell_count) if variant else ()
    return bool(size_of(count)) or GAP in draft.labels or count in counts


def _is_readable(source: Source) -> bool:
    return os.access(source, os.R_OK) and not Path(source).is_dir()


def _is_typed(source: Source) -> bool:
    if not isinstance(source, str) or source == STANDARD_INPUT or os.path.lexists(source):
        return False
    if has_link(source):
        return True
    finds = _finds(Text.of(source, TYPED), None)
    if _FILE_NAME.search(source) and not source.lstrip().startswith("{"):
        return any(isinstance(find, Draft) and len(find.labels) >= 16 for find in finds)
    return any(finds)


def _entries_or_error(
    source: Source, variant: Variant | None, symbols: Symbols | None
) -> Iterator[Entry]:
    line = 0
    try:
        for entry in _entries(source, variant, symbols):
            line = entry.line
            yield entry
    except RequestError as error:
        yield Entry(source_name(source), line + 1, error=str(error))


def _entries(source: Source, variant: Variant | None, symbols: Symbols | None) -> Iterator[Entry]:
    typed = nullcontext(Text.of(str(source), TYPED)) if _is_typed(source) else None
    with typed or open_text(source) as text:
        finds = _finds(text, variant.board if variant else None)
        entries = map(Interpreter(text.name, variant, symbols).entry, finds)
        first = next(entries, None)
        if first is None:
            raise RequestError(
                f"No puzzle was found in {text.name}. Give each on one line or in rows, "
                "with a dot or 0 for a blank, or use CSV, JSON, ipuz, OpenSudoku, Solo, JSudoku or "
                "an f-puzzles link."
            )
        yield first
        yield from entries


def _finds(text: Text, board: Board | None) -> Iterator[Find]:
    """Choose a reader by how the text starts."""
    name, sample = text.name, text.start
    if len(sample) < _SAMPLE_CHARACTERS and (column := _one_cell_a_line(sample)):
        return iter([column])
    start = _COMMENTS.sub("", sample[:_SAMPLE_CHARACTERS])
    for pattern, reader in ((_MARKUP, read_markup), (_LITERAL, read_records)):
        opening = pattern.search(start)
        if not opening or _holds_puzzles(start[: opening.start()], board):
            continue
        # A tag or a bracket may be no more than part of a title.
        bare = [line for line in start.split("\n") if not _BRACKETED.search(line)]
        if not _has_draft(read_lines(bare, board)) or _has_draft(reader([sample], name, board)):
            return reader(text.chunks(), name, board)
    return read_lines(text.lines(), board)


def _one_cell_a_line(text: str) -> Draft | None:
    """How a word processor's table comes out when it is pasted as text."""
    cells = [line.strip() for line in plain(text).removesuffix("\n").split("\n")]
    is_grid = size_of(len(cells)) and any(cells) and all(map(LABEL.fullmatch, cells))
    return Draft(1, cells) if is_grid else None


def _holds_puzzles(text: str, board: Board | None) -> bool:
    """Whether what stands before the first bracket is more than a title or a script's preamble."""
    lines = text.split("\n")
    return any(Table.under(line) for line in lines[:-1]) or _has_draft(read_lines(lines, board))


def _has_draft(finds: Iterable[Find]) -> bool:
    return any(isinstance(find, Draft) for find in finds)
