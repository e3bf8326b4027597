"""Three ways to count a puzzle's solutions: the kernel's search, plain Python and SAT."""
