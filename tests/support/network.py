"""A bad network on loopback: a proxy that is slow, late, and cuts its connections."""

import asyncio
import threading
import time
from contextlib import suppress

_PACKET = 1500


class BadLink:
    """All its connections share its speed, in each direction. The delay is each way."""

    def __init__(self, fleet, bits_per_second=2e6, delay=0.1, cut_at=None):
        """`cut_at` names bytes whose arrival from Redis cuts their connection, the first time."""
        self._fleet, self._speed, self._delay = fleet, bits_per_second / 8, delay
        self._cut_every, self._cut_at = None, cut_at
        self._free_at, self._ends = {"up": 0.0, "down": 0.0}, set()
        self.cuts = 0

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)])
        self._stopped = False
        self._thread.start()
        assert listening.wait(10)
        return self

    def __exit__(self, *error):
        self._stopped = True
        self._thread.join()

    async def _serve(self, listening):
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        port = server.sockets[0].getsockname()[1]
        self.url = self._fleet.url.replace(f":{self._fleet.port}/", f":{port}/")
        listening.set()
        cut_last = time.monotonic()
        while not self._stopped:
            await asyncio.sleep(0.05)
            if self._cut_every and time.monotonic() - cut_last > self._cut_every:
                self.cuts += 1
                self._cut(self._ends)
                cut_last = time.monotonic()
        server.close()
        self._cut(self._ends)

    def cut_every(self, seconds):
        self._cut_every = seconds

    def _cut(self, ends):
        for end in list(ends):
            end.transport.abort()

    async def _connect(self, from_client, to_client):
        with suppress(OSError, asyncio.CancelledError):
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._fleet.port)
            ends = {to_client, to_redis}
            self._ends |= ends
            ways = (from_client, to_redis, "up"), (from_redis, to_client, "down")
            pumps = [asyncio.create_task(self._pump(*way)) for way in ways]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()
            self._cut(ends)
            self._ends -= ends

    async def _pump(self, reader, writer, way):
        def arrive(packet):
            if not writer.is_closing():
                writer.write(packet)

        with suppress(OSError):
            while packet := await reader.read(_PACKET):
                if way == "down" and self._cut_at and self._cut_at in packet:
                    self._cut_at, self.cuts = None, self.cuts + 1
                    return
                now = time.monotonic()
                self._free_at[way] = max(self._free_at[way], now) + len(packet) / self._speed
                await asyncio.sleep(self._free_at[way] - now)
                asyncio.get_running_loop().call_later(self._delay, arrive, packet)
        await asyncio.sleep(self._delay)
