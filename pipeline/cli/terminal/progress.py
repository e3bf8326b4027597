"""Progress on standard error: a bar on a terminal, and plain lines in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import NamedTuple

from pipeline.execution.coordinator import Source, Watcher

_LINE_SECONDS = 5.0

log = logging.getLogger(__name__)


class _Reading(NamedTuple):
    label: str
    done: int
    total: int | None
    words: str


class _Meter:
    """Adds up the sources of one stage of a run, and works out its rate."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self._started, self._done_before = time.monotonic(), sum(s.done for s in sources)

    def read(self) -> _Reading:
        sources = self.sources
        done, total = sum(s.done for s in sources), sum(s.total or 0 for s in sources) or None
        label = sources[0].label
        if len(sources) > 1:
            label = f"{sum(s.done == s.total for s in sources)} of {len(sources)} folders"
        words = f"{done:,} of {total:,}" if total else f"{done:,}"
        if done > self._done_before:
            rate = (done - self._done_before) / max(time.monotonic() - self._started, 1e-3)
            words += f", {rate:,.{0 if rate >= 10 else 1}f} a second"
            if total and done < total:
                words += f", {timedelta(seconds=round((total - done) / rate))} left"
        return _Reading(label, done, total, words)


class _Lines:
    def __init__(self) -> None:
        self._last: _Reading | None = None
        self._shown_at = 0.0

    def show(self, reading: _Reading, new_stage: bool) -> None:
        just_ended = reading.done == reading.total and self._last and self._last.done < reading.done
        if new_stage or just_ended or time.monotonic() - self._shown_at > _LINE_SECONDS:
            log.info("%s: %s", reading.label, reading.words)
            self._last, self._shown_at = reading, time.monotonic()


@contextmanager
def _bar() -> Iterator[Callable[[_Reading, bool], None]]:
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
        yield lambda reading, _: bar.update(
            task,
            completed=reading.done,
            total=reading.total,
            label=reading.label,
            words=reading.words,
        )


@contextmanager
def progress_display() -> Iterator[Watcher]:
    meter: _Meter | None = None

    def watch(sources: Sequence[Source]) -> None:
        nonlocal meter
        if sources:
            new_stage = not meter or meter.sources is not sources
            meter = meter if meter and not new_stage else _Meter(sources)
            show(meter.read(), new_stage)

    with _bar() if sys.stderr.isatty() else nullcontext(_Lines().show) as show:
        yield watch
