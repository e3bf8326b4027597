"""The formats that `export` writes, by name."""

from collections.abc import Callable
from functools import partial

from pipeline.formats.hrm import HrmWriter
from pipeline.formats.ipuz import IpuzWriter
from pipeline.formats.jsudoku import JSudokuWriter
from pipeline.formats.kaggle import KaggleWriter
from pipeline.formats.lines import LinesWriter
from pipeline.formats.links.writers import FPuzzlesWriter, SudokuPadWriter
from pipeline.formats.opensudoku import OpenSudokuWriter
from pipeline.formats.sdm import SdmWriter
from pipeline.formats.sets.contents import Contents
from pipeline.formats.sets.csv import Csv
from pipeline.formats.sets.format import Format
from pipeline.formats.sets.jsonl import Json, JsonLines
from pipeline.formats.sets.npz import Npz
from pipeline.formats.sets.parquet import Parquet
from pipeline.formats.sets.spelled import Spelled
from pipeline.formats.sets.sqlite import Sqlite
from pipeline.formats.solo import SoloWriter
from pipeline.formats.writer import Writer

WRITERS: dict[str, type[Writer]] = {
    writer.name: writer
    for writer in (
        LinesWriter,
        SdmWriter,
        KaggleWriter,
        HrmWriter,
        IpuzWriter,
        OpenSudokuWriter,
        SoloWriter,
        JSudokuWriter,
        FPuzzlesWriter,
        SudokuPadWriter,
    )
}

FILE_FORMATS: dict[str, Callable[[Contents], Format]] = {
    **{name: partial(Spelled, writer) for name, writer in WRITERS.items()},
    **{kind.name: kind for kind in (Csv, JsonLines, Json, Parquet, Npz, Sqlite)},
}
