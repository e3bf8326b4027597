"""The model: boards, constraints, variants and puzzles. Nothing here reads or writes a file."""
