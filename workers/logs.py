"""Giving a worker's log, including Celery's own lines, the same format as a coordinator's."""

import logging
from typing import Any

import redis
from celery import signals

from pipeline.execution.logs import formatter_for
from workers.connection import broker
from workers.settings import worker_settings


def _without_traceback(record: logging.LogRecord) -> bool:
    """A filter that replaces the traceback of an error from Redis by its message."""
    if record.exc_info and isinstance(error := record.exc_info[1], redis.RedisError):
        record.msg = f"{record.getMessage()} ({broker().scrub(error)})"
        record.args = record.exc_info = None
    return True


def _is_news(record: logging.LogRecord) -> bool:
    """A filter that drops Celery's warning, at each lost connection, about a deliberate setting."""
    return "worker_cancel_long_running_tasks_on_connection_loss" not in record.getMessage()


def _set_format(logger: logging.Logger, **details: Any) -> None:
    for handler in logger.handlers:
        handler.setFormatter(formatter_for(worker_settings().log_format))
        handler.addFilter(_is_news)
        handler.addFilter(_without_traceback)


signals.after_setup_logger.connect(_set_format)
signals.after_setup_task_logger.connect(_set_format)
