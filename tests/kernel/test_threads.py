"""The kernel on threads other than the main one."""

import subprocess
import sys

import pytest

EXITS_DURING_A_COUNT = """
import sys, threading, time, pipeline

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

grid, solver = pipeline.Grid("." * 81), pipeline.KernelSolver()
solver.solve(grid)
threading.Thread(target=lambda: solver.solve(grid, limit=10**12), daemon=True).start()
time.sleep(0.2)
sys.lingering = SlowToGo()
"""


@pytest.mark.slow
def test_python_may_exit_while_a_daemon_is_in_a_long_call():
    done = subprocess.run([sys.executable, "-c", EXITS_DURING_A_COUNT], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
