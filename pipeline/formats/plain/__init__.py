"""Text with no syntax of its own, line by line."""
