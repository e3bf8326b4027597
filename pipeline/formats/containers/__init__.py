"""Files that are not text, each read through its library."""
