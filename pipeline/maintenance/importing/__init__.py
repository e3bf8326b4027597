"""Adding the puzzles of files and of other banks to a bank. Start at `steps.py`."""

from pipeline.maintenance.importing.run import ImportSummary, Omission
from pipeline.maintenance.importing.steps import import_into, open_sources

__all__ = ["ImportSummary", "Omission", "import_into", "open_sources"]
