"""The options of `generate`, and the TOML files: plans, books, calendars and custom variants."""
