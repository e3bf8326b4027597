"""The public names that are made for programs. They may use every room below."""
