"""The Celery app, set up so that no fault of a worker or of Redis stops it or loops for ever."""

import os
from functools import cache
from typing import Any

from celery import Celery

from pipeline.errors import PipelineError
from pipeline.execution.fleet.broker import Broker
from pipeline.execution.fleet.ledger import Ledger
from pipeline.kernel import vector_level
from workers.settings import worker_settings


def _celery_settings() -> dict[str, Any]:
    try:
        settings = worker_settings()
        if settings.vector_level:
            os.environ.setdefault("PIPELINE_SIMD", settings.vector_level)
        vector_level()
        broker = Broker.at(settings.broker)
    except PipelineError as error:
        raise SystemExit(f"Error: {error}") from None
    return {
        **broker.celery_settings(),
        "worker_concurrency": settings.workers,
        # Together these make a worker take no job that it cannot start at once.
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        # A job that crashes its process would loop silently; the coordinator counts its tries.
        "task_reject_on_worker_lost": False,
        # Only a hard limit stops native code. The kernel's own budgets come long before it.
        "task_time_limit": settings.job_seconds,
        # Without remote control, a worker does not recover when Redis restarts.
        "worker_enable_remote_control": True,
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        # A job that outlives its connection is stopped through its lease, if it is not wanted.
        "worker_cancel_long_running_tasks_on_connection_loss": False,
    }


app = Celery("pipeline")
app.add_defaults(_celery_settings)


@cache
def _ledger_of(process: int) -> Ledger:
    return Ledger(Broker.at(worker_settings().broker).client())


def ledger() -> Ledger:
    """This process's own ledger: a connection must not be shared across a fork."""
    return _ledger_of(os.getpid())
