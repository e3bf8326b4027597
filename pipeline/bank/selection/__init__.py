"""Choosing puzzles from banks, and leaving out those that are excluded or would repeat."""
