"""The formats of other programs that are read and never written."""
