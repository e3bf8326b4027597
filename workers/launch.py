"""What `pipeline worker` runs."""

import os
import socket

from pipeline.execution.fleet.broker import Broker
from pipeline.kernel import ENGINE_VERSION, vector_level
from workers.celery import app
from workers.settings import worker_settings


def launch(workers: int | None) -> None:
    settings = worker_settings()
    broker = Broker.at(settings.broker)
    broker.reach().close()
    workers = workers or app.conf.worker_concurrency
    app.conf.worker_concurrency = workers
    print(
        f"Joining the fleet at {broker}: {workers} at a time, "
        f"engine {ENGINE_VERSION}, {vector_level()}.",
        flush=True,
    )
    app.worker_main(
        [
            "--quiet",
            "worker",
            f"--hostname={os.getpid()}@{socket.gethostname()}",
            f"--loglevel={settings.log_level}",
            # Workers need not know of each other, and start twice as fast so.
            "--without-mingle",
            "--without-gossip",
            "--without-heartbeat",
        ]
    )
