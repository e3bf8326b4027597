"""One thin task for each kind of job: hold its lease, run it, and reply."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import redis
from celery import signals

from pipeline.execution.executor import Reply, describe_failure
from pipeline.execution.fleet.broker import TASK_PREFIX
from pipeline.execution.fleet.ledger import RENEWAL_SECONDS
from pipeline.jobs import JOBS, run_job
from pipeline.jobs.messages import Message
from pipeline.kernel import StoppedError, StopSwitch
from workers.celery import app, ledger

log = logging.getLogger(__name__)


def _serve(task: Any) -> None:
    ticket, kind = task.request.id, task.name.removeprefix(TASK_PREFIX)
    try:
        if request := ledger().take_request(ticket):
            with _lease(ticket):
                reply = _attempt(ticket, kind, request)
            ledger().reply(reply)
    except StoppedError:
        log.info("Stopped a %s job that nobody waits for.", kind)
    except redis.RedisError as error:
        log.warning("Lost the broker (%s); the job will be resent.", type(error).__name__)


def _attempt(ticket: str, kind: str, request: Message) -> Reply:
    try:
        return Reply(ticket, run_job(kind, request))
    except StoppedError:
        raise
    except Exception as error:
        log.exception("A %s job failed.", kind)
        return Reply(ticket, error=describe_failure(error))


@contextmanager
def _lease(ticket: str) -> Iterator[None]:
    """Tell the coordinator that the job is alive, and stop the job if it is no longer wanted."""
    switch, finished = StopSwitch(), threading.Event()
    switch.watch()

    def renew() -> None:
        while not finished.wait(RENEWAL_SECONDS):
            with suppress(redis.RedisError):
                if not ledger().hold(ticket):
                    switch.stop()

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        finished.set()
        renewer.join()


def _report_crash(task_id: str, **details: Any) -> None:
    """A job's process died. Saying so at once spares the wait for its lease to run out."""
    with suppress(redis.RedisError):
        ledger().strike([task_id])


for _kind in JOBS:
    app.task(name=TASK_PREFIX + _kind, bind=True)(_serve)
signals.task_failure.connect(_report_crash)
