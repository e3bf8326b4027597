"""A bank's report.html and its charts."""
