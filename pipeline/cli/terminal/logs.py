"""What a run has to say, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.execution.logs import formatter_for, with_its_bank


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = self.format(record) if self.formatter else with_its_bank(record.getMessage())
        # Looked up each time, since the bar redirects it to keep itself below the handler.
        print(line, file=sys.stderr, flush=True)


@contextmanager
def logging_notices(log_format: str | None) -> Iterator[None]:
    """With no format they are for someone who watches, and have no times."""
    logger, handler = logging.getLogger("pipeline"), _StderrHandler()
    handler.setFormatter(formatter_for(log_format) if log_format else None)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
