"""Users' puzzles in and out: judging, import and export."""
