"""Looking after a bank: importing puzzles into it, verifying it and repairing it."""
