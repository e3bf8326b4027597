"""A bank is a folder of puzzles: Parquet parts, the manifest that lists them, and statistics."""

from pipeline.bank.reader import Bank, open_bank

__all__ = ["Bank", "open_bank"]
