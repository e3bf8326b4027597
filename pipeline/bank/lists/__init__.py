"""The records of what was published: a print's list, and a calendar's list and archive."""
