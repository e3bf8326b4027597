"""The option `--exclude`, which several commands share."""

import os

import click

exclude_option = click.option(
    "--exclude",
    multiple=True,
    metavar="PUZZLES",
    type=click.Path(readable=False),
    help="Leave out these puzzles and their isomorphs: a bank, a folder of banks, a print's list, "
    "a calendar, or any file of puzzles. Repeatable.",
)


def with_lists_excluded(
    arguments: tuple[str, ...], excluded: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A command's banks or TOML files, and what it excludes.

    Of `--exclude volume-*.csv`, a shell gives the option only the first file.
    """
    lists = tuple(name for name in arguments if excluded and _is_a_list(name))
    if lists and lists == arguments:
        raise click.UsageError("Name what to take the puzzles from, before --exclude.")
    return tuple(name for name in arguments if name not in lists), (*excluded, *lists)


def _is_a_list(name: str) -> bool:
    if name.lower().endswith(".csv"):
        return not os.path.isdir(name)  # noqa: PTH112 (never raises)
    return os.path.isfile(name) and not name.lower().endswith(".toml")  # noqa: PTH113
