"""Ctrl-C for native code that does not heed signals as the kernel does."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

from pipeline.kernel import StopSwitch

_WAKE_SECONDS = 0.1

Result = TypeVar("Result")


def interruptibly(work: Callable[[], Result]) -> Result:
    """On the main thread, do the work on another, which an interrupt tells to stop."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    switch = StopSwitch()
    with ThreadPoolExecutor(1, initializer=switch.watch) as aside:
        try:
            job = aside.submit(copy_context().run, work)
            # A signal that comes just before a wait, or to another thread, does not end that wait.
            while wait([job], _WAKE_SECONDS).not_done:
                pass
            return job.result()
        finally:
            switch.stop()
