"""TOML files: plans, books and custom variants."""
