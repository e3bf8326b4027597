"""Showing a run's log on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.execution.logs import formatter_for, with_its_bank


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = self.format(record) if self.formatter else with_its_bank(record.getMessage())
        # `sys.stderr` is looked up each time, since the progress bar redirects it.
        print(line, file=sys.stderr, flush=True)


@contextmanager
def logging_notices(log_format: str | None) -> Iterator[None]:
    """Show the log during a `with` block. With no format, its lines have no times."""
    logger, handler = logging.getLogger("pipeline"), _StderrHandler()
    handler.setFormatter(formatter_for(log_format) if log_format else None)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
