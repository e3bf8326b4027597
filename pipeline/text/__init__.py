"""Plumbing for text that people type and save: encodings, separators, ranges and terminals."""
