"""Reading a plan: a TOML file that becomes a request for each of its banks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.bank.location import Location, locate
from pipeline.config.options import paths_in
from pipeline.config.plan import PlanFile
from pipeline.config.toml import load_config
from pipeline.errors import RequestError
from pipeline.generation.request import BankRequest, check_board, excluding, make_request
from pipeline.sudoku.variant import Variant


def read_plan(path: Path) -> list[BankRequest]:
    """The plan's requests, all checked. The files that it names are found beside it."""
    plan = load_config(path, PlanFile)
    defaults = plan.model_dump(exclude_none=True, exclude={"folder", "bank"})
    banks = [defaults | bank.model_dump(exclude_none=True) for bank in plan.bank]
    excluded = [options.pop("exclude", ()) for options in banks]
    names = [
        f"{path}, bank {number}" + (f" ({options['variant']})" if "variant" in options else "")
        for number, options in enumerate(banks, 1)
    ]
    planned: dict[Location, BankRequest] = {}
    for name, options in zip(names, banks, strict=True):
        with _naming(name):
            request = _request(options, plan.folder)
            if planned.setdefault(request.out.resolve(), request) is not request:
                raise RequestError(
                    f"An earlier bank is also written to {request.out}. Give each its own `out`."
                )
    alike: dict[object, set[Location]] = {}
    for place, request in planned.items():
        alike.setdefault(_kind_of(request.variant), set()).add(place)
    siblings = {kind: frozenset(places) for kind, places in alike.items() if len(places) > 1}
    requests = []
    for name, request, others in zip(names, planned.values(), excluded, strict=True):
        with _naming(name):
            request = _excluding(request, paths_in(others), planned)
        requests.append(
            replace(request, siblings=siblings.get(_kind_of(request.variant), frozenset()))
        )
    return requests


def _kind_of(variant: Variant) -> object:
    """Variants that differ in this cannot share a puzzle, nor an isomorph of one."""
    return variant.size, variant.cell_count, variant.jigsaw, variant.words, len(variant.units)


def _excluding(
    request: BankRequest, names: Sequence[str], planned: Mapping[Location, BankRequest]
) -> BankRequest:
    """The plan's own banks are kept out anyway, so naming one only has it filled first."""
    after = {name: place for name in names if (place := locate(name).resolve()) in planned}
    for name, place in after.items():
        check_board(request, locate(name), planned[place].variant)
    request = excluding(request, [name for name in names if name not in after])
    return replace(request, after=frozenset(after.values()) - {request.out.resolve()})


@contextmanager
def _naming(bank: str) -> Iterator[None]:
    try:
        yield
    except RequestError as error:
        raise RequestError(f"{bank}: {error}") from None


def _request(options: dict[str, Any], folder: str) -> BankRequest:
    if "count" not in options:
        raise RequestError("The key `count` is missing. Add it here, or at the top for every bank.")
    return make_request(
        options.pop("variant", None), options.pop("count"), folder=folder, **options
    )
