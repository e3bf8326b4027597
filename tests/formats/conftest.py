import pytest

from pipeline.errors import as_flag, options_spelled
from pipeline.formats.reading import read_puzzles
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.symbols import symbols_named
from support.puzzles import clues_of


@pytest.fixture
def entries(saved):
    def entries(content, variant=None, symbols=None):
        options = variant and variant_named(variant), symbols and symbols_named(symbols)
        with options_spelled(as_flag):
            return list(read_puzzles([saved(content)], *options))

    return entries


@pytest.fixture
def read(entries):
    """Each puzzle of a text, or the line and cause where there is none."""
    return lambda *arguments, **options: [
        clues_of(entry) or f"{entry.line}: {entry.error}"
        for entry in entries(*arguments, **options)
    ]
