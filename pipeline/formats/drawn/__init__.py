"""Grids typed or pasted as rows of text."""
