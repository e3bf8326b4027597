"""Whole files of puzzles from banks of any variants: text, Parquet, NumPy and SQLite."""
