"""Techniques and their ladders, bands, and explanations in words."""
