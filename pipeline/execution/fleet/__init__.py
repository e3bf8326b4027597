"""The executor for many machines: Celery workers on Redis."""
