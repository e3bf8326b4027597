"""One grid, as every medium draws it."""
