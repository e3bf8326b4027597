"""What pydantic finds wrong with data, in words that name the key and the likely right one."""

from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pipeline.errors import suggestion

_SHOULD_BE = "Input should be "


def describe(error: ValidationError, model: type) -> list[str]:
    """A sentence for each mistake, without a capital."""
    # A misspelt key is also reported as missing; the misspelling says more, so it leads.
    mistakes = sorted(error.errors(), key=lambda mistake: mistake["type"] != "extra_forbidden")
    # A key that takes several types has a mistake for each, which make one sentence.
    types: dict[str, list[str]] = {}
    for sentence in (_describe(mistake, model) for mistake in mistakes):
        start, _, wanted = sentence.partition(_SHOULD_BE)
        types.setdefault(start, []).append(wanted.rstrip("."))
    return [
        f"{start}{_SHOULD_BE}{' or '.join(dict.fromkeys(wanted))}." if any(wanted) else start
        for start, wanted in types.items()
    ]


def _describe(mistake: ErrorDetails, model: type) -> str:
    keys: list[str] = []
    known: list[str] = []
    table: Any = model
    for step in mistake["loc"]:
        if isinstance(step, int) and keys:
            keys[-1] += f"[{step + 1}]"
        elif table and isinstance(step, str):
            fields = {
                field.alias or name: field for name, field in table.__pydantic_fields__.items()
            }
            keys.append(step)
            known = list(fields)
            table = _table_in(fields[step].annotation) if step in fields else None
    key = ".".join(keys)
    if mistake["type"] == "extra_forbidden":
        hint = suggestion(keys[-1], known) or f" The keys here are {', '.join(known)}."
        return f"there is no key `{key}`.{hint}"
    if mistake["type"] == "missing":
        return f"the key `{key}` is missing; add it."
    cause = mistake["msg"].removeprefix("Value error, ").rstrip(".")
    return f"`{key}`: {cause}." if key else f"{cause}."


def _table_in(annotation: Any) -> Any:
    if hasattr(annotation, "__pydantic_fields__"):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)
