"""The Celery app and its tasks. Start it with `pipeline worker` or `celery -A workers worker`."""

from workers import heartbeat, logs, tasks
from workers.celery import app

__all__ = ["app", "heartbeat", "logs", "tasks"]
