"""Records: named fields that hold a puzzle and what is said of it, in any syntax."""
