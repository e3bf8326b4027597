"""Running jobs: the coordinator, and the executors that it sends them to."""
