"""A folder of Parquet parts, its manifest and its statistics."""

from pipeline.bank.reader import Bank, open_bank

__all__ = ["Bank", "open_bank"]
