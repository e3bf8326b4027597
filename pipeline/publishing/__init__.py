"""Sheets, books and pictures from banks: choosing the puzzles and writing the files."""
