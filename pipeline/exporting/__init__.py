"""Writing banks' puzzles for other tools, as a stream: choose, augment, add steps, split, write."""

from pipeline.exporting.request import Export, Exported
from pipeline.exporting.run import export
from pipeline.exporting.splitting import parse_split

__all__ = ["Export", "Exported", "export", "parse_split"]
