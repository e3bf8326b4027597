"""The requests that a plan makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.bank.location import Location
from pipeline.config.plan import PlanFile
from pipeline.config.toml import load_config
from pipeline.errors import RequestError
from pipeline.generation.request import BankRequest, excluding, make_request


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
    requests = []
    for name, request, others in zip(names, planned.values(), excluded, strict=True):
        with _naming(name):
            requests.append(excluding(request, others, planned))
    return requests


@contextmanager
def _naming(bank: str) -> Iterator[None]:
    try:
        yield
    except RequestError as error:
        raise RequestError(f"{bank}: {error}") from None


def _request(options: dict[str, Any], folder: str) -> BankRequest:
    if "count" not in options:
        raise RequestError("The key `count` is missing. Add it here, or at the top for every bank.")
    return make_request(options.pop("variant", None), folder=folder, **options)
