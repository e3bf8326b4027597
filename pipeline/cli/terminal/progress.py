"""Progress on standard error: a bar on a terminal, and plain lines in a log."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import NamedTuple

from pipeline.execution.coordinator import JobSource, Watcher

_LINE_SECONDS = 5.0
_PACE_SECONDS = 30.0  # Workers come and go, so an older pace says little.

log = logging.getLogger(__name__)


class _Snapshot(NamedTuple):
    """A stage's progress at one moment. `words` is the text that is shown after the label."""

    label: str
    done: int
    total: int | None
    seconds_left: int | None
    words: str


class _Sample(NamedTuple):
    """The seconds of one core that had been spent by some time."""

    time: float
    spent: float


class _Meter:
    """Adds up the sources of one stage of a run, and works out its rate."""

    def __init__(self, sources: Sequence[JobSource]) -> None:
        self.sources = sources
        self._started, self._done_before = time.monotonic(), sum(s.done for s in sources)
        self._history = deque([_Sample(self._started, sum(s.spent for s in sources))])

    def read(self) -> _Snapshot:
        sources = self.sources
        done, total = sum(s.done for s in sources), sum(s.total or 0 for s in sources) or None
        label = sources[0].label
        if len(sources) > 1:
            label = f"{sum(s.done == s.total for s in sources)} of {len(sources)} banks"
        words = f"{done:,} of {total:,}" if total else f"{done:,}"
        if done > self._done_before:
            rate = (done - self._done_before) / max(time.monotonic() - self._started, 1e-3)
            words += f", {rate:,.{0 if rate >= 10 else 1}f} a second"
        if (seconds_left := self._seconds_left()) is not None:
            words += f", {timedelta(seconds=seconds_left)} left"
        return _Snapshot(label, done, total, seconds_left, words)

    def _seconds_left(self) -> int | None:
        """The time that the remaining work will take at the recent pace; None if unknown."""
        workloads, now = [source.workload() for source in self.sources], time.monotonic()
        spent, history = sum(each.spent for each in workloads), self._history
        if spent > history[-1].spent:
            history.append(_Sample(now, spent))
        while len(history) > 2 and history[-1].time - history[1].time > _PACE_SECONDS:
            history.popleft()
        lefts = [each.left for each in workloads if each.left is not None]
        if len(lefts) < len(workloads) or not any(lefts) or len(history) < 2:
            return None
        first, last = history[0], history[-1]
        return math.ceil(sum(lefts) * (last.time - first.time) / (last.spent - first.spent))


class _ProgressLog:
    """Logs a line when a stage starts or ends, and every few seconds in between."""

    def __init__(self) -> None:
        self._last: _Snapshot | None = None
        self._shown_at = 0.0

    def show(self, snapshot: _Snapshot, new_stage: bool) -> None:
        just_ended = (
            snapshot.done == snapshot.total and self._last and self._last.done < snapshot.done
        )
        if new_stage or just_ended or time.monotonic() - self._shown_at > _LINE_SECONDS:
            facts = {key: getattr(snapshot, key) for key in ("done", "total", "seconds_left")}
            log.info("%s: %s", snapshot.label, snapshot.words, extra={"facts": facts})
            self._last, self._shown_at = snapshot, time.monotonic()


@contextmanager
def _bar() -> Iterator[Callable[[_Snapshot, bool], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    label, words = (
        TextColumn(f"{{task.fields[{name}]}}", markup=False) for name in ("label", "words")
    )
    with Progress(
        label,
        BarColumn(None),
        words,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=None, label="Starting", words="")
        yield lambda snapshot, _: bar.update(
            task,
            completed=snapshot.done,
            total=snapshot.total,
            label=snapshot.label,
            words=snapshot.words,
        )


@contextmanager
def progress_display(has_bar: bool) -> Iterator[Watcher]:
    """Yields a watcher that shows a run's progress, as a bar or in the log."""
    meter: _Meter | None = None

    def watch(sources: Sequence[JobSource]) -> None:
        nonlocal meter
        new_stage = not meter or meter.sources is not sources
        meter = meter if meter and not new_stage else _Meter(sources)
        show(meter.read(), new_stage)

    with _bar() if has_bar else nullcontext(_ProgressLog().show) as show:
        yield watch
