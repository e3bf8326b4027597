"""What a run has to say, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, since the bar redirects it to keep itself below the notices.
        print(record.getMessage(), file=sys.stderr, flush=True)


@contextmanager
def logging_notices() -> Iterator[None]:
    logger, notices = logging.getLogger("pipeline"), _Notices()
    logger.setLevel(logging.INFO)
    logger.addHandler(notices)
    try:
        yield
    finally:
        logger.removeHandler(notices)
