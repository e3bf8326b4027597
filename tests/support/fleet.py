"""A real Redis server and real Celery workers, on loopback."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import redis

from pipeline.execution.fleet.broker import Broker
from pipeline.execution.fleet.job_store import RUNNING, JobStore
from pipeline.execution.fleet.registry import Registry
from support import COMMAND

PASSWORD = "s3cret-Pa55"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"{condition} never held"
        time.sleep(0.02)
    return found


class Process:
    """A process in a group of its own, with its output in a file."""

    def __init__(self, command, log, **options):
        self._log = log
        with log.open("a") as output:
            self.popen = subprocess.Popen(
                [*map(str, command)],
                stdout=output,
                stderr=output,
                start_new_session=True,
                **options,
            )

    @property
    def output(self):
        return self._log.read_text()

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        if self.popen.poll() is None:
            self.signal(signal.SIGKILL)
        self.popen.wait()

    def finish(self, expect=0, seconds=150):
        assert self.popen.wait(seconds) == expect, self.output
        assert "Traceback" not in self.output
        return self.output


class RealFleet:
    """A Redis server with a password, and whatever is started against it."""

    def __init__(self, folder, tls=None, settings=()):
        self.folder, self._tls, self.port = folder, tls, free_port()
        self._settings = settings
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        if tls:
            self.url = self.url.replace("redis", "rediss", 1) + f"?ssl_ca_certs={tls[0]}"
        self.client = Broker.at(self.url).client()
        self.job_store, self.registry = JobStore(self.client), Registry(self.client)
        self._processes = []

    def __enter__(self):
        self.start_redis()
        return self

    def __exit__(self, *error):
        for process in self._processes:
            process.kill()
        self.client.close()

    def start(self, command, **options):
        log = self.folder / f"process-{len(self._processes)}.log"
        self._processes.append(Process(command, log, cwd=self.folder, **options))
        return self._processes[-1]

    def start_redis(self):
        listen = ["--port", self.port]
        if self._tls:
            listen = ["--port", 0, "--tls-port", self.port, "--tls-auth-clients", "no"]
            listen += ["--tls-cert-file", self._tls[0], "--tls-key-file", self._tls[1]]
        self.redis = self.start(
            [
                "redis-server",
                "--bind",
                "127.0.0.1",
                "--save",
                "",
                "--requirepass",
                PASSWORD,
                *listen,
                *self._settings,
            ]
        )
        wait_for(self._answers)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def start_worker(self, slots=1, command=None, **environment):
        worker = self.start(
            command or [*COMMAND, "worker", "--workers", slots],
            env={**os.environ, "PIPELINE_BROKER": self.url, **environment},
        )

        def has_joined():
            assert worker.popen.poll() is None, worker.output
            return any(
                info.name.endswith(f":{worker.popen.pid}") for info in self.registry.workers()
            )

        wait_for(has_joined)
        return worker

    def start_run(self, *arguments, url=None):
        return self.start([*COMMAND, *arguments, "--broker", url or self.url])

    def add_user(self, rights):
        """The URL of a user with just these rights."""
        self.client.execute_command(
            "ACL", "SETUSER", "fleet", "on", f">{PASSWORD}", *rights.split()
        )
        return self.url.replace("//:", "//fleet:")

    def jobs_running(self):
        return [
            key for key in self.client.keys("pipeline:job:*") if self.client.get(key) == RUNNING
        ]

    def freeze_in_a_job(self, worker):
        """Stop the only worker at a moment when it holds a job."""

        def caught():
            wait_for(self.jobs_running)
            worker.signal(signal.SIGSTOP)
            time.sleep(0.1)
            return self.jobs_running() or worker.signal(signal.SIGCONT)

        wait_for(caught)
