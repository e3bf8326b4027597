"""A real S3 server, SeaweedFS, on loopback."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from obstore.exceptions import BaseError
from obstore.store import S3Store

from support.fleet import Process, free_port, wait_for

BUCKET, KEY, SECRET = "banks", "TESTKEY4711", "test-s3cret-0815"
_SERVICES = ("master", "volume", "filer", "s3")


class RealStore:
    def __init__(self, folder):
        self._folder = Path(folder)
        self._ports = {f"{s}.port{kind}": free_port() for s in _SERVICES for kind in ("", ".grpc")}
        self.port = self._ports["s3.port"]
        self.environment = {
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ALLOW_HTTP": "true",
            "AWS_EC2_METADATA_DISABLED": "true",  # For pyarrow's own client.
        }
        self.client = S3Store(
            BUCKET,
            access_key_id=KEY,
            secret_access_key=SECRET,
            endpoint=self.environment["AWS_ENDPOINT_URL"],
            client_options={"allow_http": True, "timeout": timedelta(seconds=20)},
            retry_config={"max_retries": 0},
        )
        places = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "seaweedfs/bin"))])
        self._weed = shutil.which("weed", path=places)
        assert self._weed, "These tests need SeaweedFS's `weed`, which `make slow` installs."

    def __enter__(self):
        self._launch()
        try:
            master = "127.0.0.1:{}.{}".format(
                *map(self._ports.get, ("master.port", "master.port.grpc"))
            )
            wait_for(lambda: "Start Seaweed S3" in self.server.output)
            subprocess.run(
                [self._weed, "shell", f"-master={master}"],
                input=f"s3.bucket.create -name {BUCKET}\n".encode(),
                capture_output=True,
                timeout=90,
                check=True,
            )
            wait_for(self._takes_writes)
        except BaseException:
            self.server.kill()
            raise
        return self

    def __exit__(self, *error):
        self.server.kill()

    def start_again(self):
        self._launch()
        wait_for(self._takes_writes)

    def _launch(self):
        self.server = Process(
            [
                *(self._weed, "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
                *("-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=256"),
                *(f"-dir={self._folder}", "-volume.max=32", "-s3", "-s3.port.iceberg=0"),
                *(f"-{name}={port}" for name, port in self._ports.items()),
            ],
            self._folder / "log",
            cwd=self._folder,
            env={**os.environ, **self.environment},
        )

    def _takes_writes(self):
        assert self.server.popen.poll() is None, self.server.output
        with suppress(BaseError, FileNotFoundError):
            # A smaller object would be kept in the index, which is up before the volumes are.
            return self.client.put("ready", os.urandom(100_000))
