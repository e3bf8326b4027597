"""The requests that a plan makes."""

from pathlib import Path
from typing import Any

from pipeline.bank.location import Location, locate
from pipeline.config.plan import PlanFile
from pipeline.config.toml import load_config
from pipeline.config.variants import load_variant
from pipeline.errors import RequestError
from pipeline.generation.request import BankRequest, make_request


def read_plan(path: Path) -> list[BankRequest]:
    """The plan's requests, all checked. Variant and pattern files are found beside the plan."""
    plan = load_config(path, PlanFile)
    defaults = plan.model_dump(exclude_none=True, exclude={"folder", "bank"})
    requests: dict[Location, BankRequest] = {}
    for number, bank in enumerate(plan.bank, 1):
        try:
            request = _request(
                defaults | bank.model_dump(exclude_none=True), path.parent, plan.folder
            )
            if requests.setdefault(request.out.resolve(), request) is not request:
                raise RequestError(
                    f"An earlier bank is also written to {request.out}. Give each its own `out`."
                )
        except RequestError as error:
            raise RequestError(f"{path}, bank {number} ({bank.variant}): {error}") from None
    return list(requests.values())


def _request(options: dict[str, Any], beside: Path, folder: str) -> BankRequest:
    if "count" not in options:
        raise RequestError("The key `count` is missing. Add it here, or at the top for every bank.")
    name = options.pop("variant")
    variant = load_variant(beside / name if name.lower().endswith(".toml") else name)
    if "pattern" in options:
        options["pattern"] = beside / options["pattern"]
    options.setdefault("out", locate(folder) / variant.name)
    return make_request(variant, **options)
