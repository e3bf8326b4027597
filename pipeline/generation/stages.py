"""The order in which several banks are filled.

A bank starts only once those that it excludes are full. So what it must keep out never changes
under it, and its rows are the same through any crash.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.bank.location import Location
from pipeline.bank.writer import check_destination
from pipeline.generation.request import BankRequest

_AT_ONCE = 50  # Each holds a lock, and a process may have as few as 256 open files.


def in_stages(requests: Sequence[BankRequest]) -> Iterator[list[BankRequest]]:
    """Fill each stage before asking for the next."""
    waiting = {request.out.resolve(): request for request in requests}
    awaited = {
        place: {bank.resolve(): bank for bank in request.exclude if bank.resolve() != place}
        for place, request in waiting.items()
    }
    # Within a plan it goes both ways, or a bank could take what one that excludes it already has.
    kept_out = {place: dict(banks) for place, banks in awaited.items()}
    for place, banks in awaited.items():
        for other in banks.keys() & waiting.keys():
            kept_out[other][place] = waiting[place].out

    def is_there(place: Location) -> bool:
        return place not in waiting or bool(check_destination(place, waiting[place].variant))

    while waiting:
        ready = [place for place in waiting if awaited[place].keys().isdisjoint(waiting)]
        # Where banks wait for each other, the first goes ahead.
        stage = {place: waiting.pop(place) for place in ready[:_AT_ONCE] or [next(iter(waiting))]}
        yield [
            replace(
                request, exclude=tuple(bank for at, bank in kept_out[place].items() if is_there(at))
            )
            for place, request in stage.items()
        ]
