"""Choosing puzzles: from banks or by generating them, without repeats, and in order."""
