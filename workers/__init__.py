"""The Celery app and its tasks. Start it with `pipeline worker` or `celery -A workers worker`."""

from workers import logs, presence, tasks
from workers.celery import app

__all__ = ["app", "logs", "presence", "tasks"]
