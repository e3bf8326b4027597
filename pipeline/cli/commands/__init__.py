"""A module for each command. Each parses, calls and shows."""
