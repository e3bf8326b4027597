"""The order in which several banks are filled.

A bank starts only once those that it must keep out are full or not yet begun. So what it keeps out
never changes under it, and its rows are the same through any crash.
"""

from collections.abc import Iterator, Sequence

from pipeline.generation.request import BankRequest

_AT_ONCE = 50  # Each holds a lock, and a process may have as few as 256 open files.


def in_stages(requests: Sequence[BankRequest]) -> Iterator[list[BankRequest]]:
    """Fill each stage before asking for the next."""
    waiting = {request.out.resolve(): request for request in requests}
    while waiting:
        ready = [place for place, each in waiting.items() if waiting.keys().isdisjoint(each.after)]
        # Of banks that could share a puzzle, one goes at a time.
        first_of_each = {waiting[place].siblings or place: place for place in reversed(ready)}
        stage = [place for place in ready if place in first_of_each.values()]
        # Where banks wait for each other, the first goes ahead.
        yield [waiting.pop(place) for place in stage[:_AT_ONCE] or [next(iter(waiting))]]
