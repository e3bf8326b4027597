"""The variant that a user names."""

import os
from pathlib import Path

from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.variant import Variant


def load_variant(name_or_path: Variant | str | os.PathLike[str]) -> Variant:
    """A built-in variant by its name, or a custom one from its TOML file."""
    if isinstance(name_or_path, Variant):
        return name_or_path
    if not str(name_or_path).lower().endswith(".toml"):
        return variant_named(str(name_or_path))
    from pipeline.config.custom import read_custom_variant  # Loads pydantic, which is slow.

    return read_custom_variant(Path(name_or_path))
