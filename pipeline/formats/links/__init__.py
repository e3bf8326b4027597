"""Links that hold a whole puzzle, for the online players f-puzzles and SudokuPad."""
