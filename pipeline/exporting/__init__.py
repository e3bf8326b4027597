"""Writing banks' puzzles for other tools, as a stream: choose, augment, add steps, split, write."""
