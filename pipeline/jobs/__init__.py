"""Pure functions from a small request to an Arrow table or a PDF.

They know nothing of Celery or the disk, so any job may run anywhere, and twice.
"""

import time
from collections.abc import Callable

from pipeline.errors import RequestError
from pipeline.jobs.generate import generate_job
from pipeline.jobs.messages import Message
from pipeline.jobs.pages import print_job
from pipeline.jobs.verify import verify_job
from pipeline.kernel import ENGINE_VERSION
from pipeline.sudoku.variant import Variant

JOBS: dict[str, Callable[[Variant, Message], Message]] = {
    "generate": generate_job,
    "verify": verify_job,
    "print": print_job,
}

# Checking a definition takes longer than a small job, and a run has few. By name.
_known: dict[str, tuple[Message, Variant]] = {}
_MOST_KNOWN = 64


def addressed(variant: Variant, request: Message) -> Message:
    """A request with what every job needs: the rules, and the engine that must run it."""
    rules, known = _known.get(variant.name, (None, None))
    if known != variant:
        checked = Variant.from_definition(rules := variant.definition())
        _remember(rules, variant if variant == checked else checked)
    return {**request, "rules": rules, "engine": ENGINE_VERSION}


def run_job(kind: str, request: Message) -> Message:
    """The job's result, with the `seconds` of a core that it took."""
    if request["engine"] != ENGINE_VERSION:
        raise RequestError(f"This worker has engine {ENGINE_VERSION}, not {request['engine']}.")
    started = time.thread_time()
    result = JOBS[kind](_variant_of(request["rules"]), request)
    return {"seconds": time.thread_time() - started, **result}


def _variant_of(rules: Message) -> Variant:
    for known, variant in list(_known.values()):
        if known == rules:
            return variant
    return _remember(rules, Variant.from_definition(rules))


def _remember(rules: Message, variant: Variant) -> Variant:
    if len(_known) >= _MOST_KNOWN:
        _known.clear()
    _known[variant.name] = rules, variant
    return variant
