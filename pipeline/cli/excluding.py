"""`--exclude volume-*.csv`, of which a shell gives the option only the first file."""

import os

import click


def with_lists_excluded(
    arguments: tuple[str, ...], excluded: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A command's banks or TOML files, and what it excludes, which takes any other file."""
    lists = tuple(name for name in arguments if excluded and _is_a_list(name))
    if lists and lists == arguments:
        raise click.UsageError("Name what to take the puzzles from, before --exclude.")
    return tuple(name for name in arguments if name not in lists), (*excluded, *lists)


def _is_a_list(name: str) -> bool:
    if name.lower().endswith(".csv"):
        return not os.path.isdir(name)  # noqa: PTH112 (never raises)
    return os.path.isfile(name) and not name.lower().endswith(".toml")  # noqa: PTH113
