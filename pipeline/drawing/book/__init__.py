"""A whole document: its contents, which page holds what, and its pages of text."""
