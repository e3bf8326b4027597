"""The formats that `export` writes, by name."""

from pipeline.formats.csv import CsvWriter
from pipeline.formats.hrm import HrmWriter
from pipeline.formats.ipuz import IpuzWriter
from pipeline.formats.jsonl import JsonLinesWriter
from pipeline.formats.jsudoku import JSudokuWriter
from pipeline.formats.kaggle import KaggleWriter
from pipeline.formats.lines import LinesWriter
from pipeline.formats.links.writers import FPuzzlesWriter, SudokuPadWriter
from pipeline.formats.opensudoku import OpenSudokuWriter
from pipeline.formats.sdm import SdmWriter
from pipeline.formats.solo import SoloWriter
from pipeline.formats.writer import Writer

WRITERS: dict[str, type[Writer]] = {
    writer.name: writer
    for writer in (
        LinesWriter,
        SdmWriter,
        CsvWriter,
        KaggleWriter,
        HrmWriter,
        JsonLinesWriter,
        IpuzWriter,
        OpenSudokuWriter,
        SoloWriter,
        JSudokuWriter,
        FPuzzlesWriter,
        SudokuPadWriter,
    )
}
