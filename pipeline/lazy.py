"""A package's names, each loaded on first use, so that a command loads only what it needs."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def loader_of(package: str, homes: Mapping[str, Sequence[str]]) -> Callable[[str], object]:
    """A `__getattr__` for the package, from the names that each of its modules holds.

    Hide it from type checkers, which would otherwise accept any misspelt name.
    """

    def load(name: str) -> object:
        for home, names in homes.items():
            if name in names:
                found = getattr(import_module(f"{package}.{home}"), name)
                setattr(sys.modules[package], name, found)
                return found
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return load
