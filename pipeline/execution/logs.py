"""The format of coordinators' and workers' logs. Each line has its time, and names its bank."""

import json
import logging
import socket
from contextvars import ContextVar
from datetime import UTC, datetime

current_bank: ContextVar[str | None] = ContextVar("current_bank", default=None)
"""The bank that this thread last worked on."""


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"{_time_of(record)} {with_its_bank(super().format(record))}"


class JsonFormatter(logging.Formatter):
    """One object a line. A log call can add keys to it with `extra={"facts": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(
            {
                "time": _time_of(record),
                "level": record.levelname.lower(),
                "process": f"{socket.gethostname()}:{record.process}",
                "bank": current_bank.get(),
                "message": super().format(record),
                **getattr(record, "facts", {}),
            }
        )


def formatter_for(log_format: str) -> logging.Formatter:
    return JsonFormatter() if log_format == "json" else TextFormatter()


def with_its_bank(message: str) -> str:
    """The message, with the current bank's name before it unless it starts with that."""
    bank = current_bank.get()
    return message if bank is None or message.startswith(bank) else f"{bank}: {message}"


def _time_of(record: logging.LogRecord) -> str:
    moment = datetime.fromtimestamp(record.created, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
