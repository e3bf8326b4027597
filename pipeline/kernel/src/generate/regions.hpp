// Jigsaw regions. Most random layouts have no grid, so a plain one is filled and then reshaped.
#pragma once

#include "generate/attempt.hpp"

namespace sudoku {

// Bands of whole rows, each cut into blocks. Labels run from 1.
Grid plain_regions(int size, Random& random);

// Trades cells that hold the same symbol between regions, so that the solution stays valid and
// every region connected; and the solution still obeys the marks. Returns whether the result is
// irregular enough.
bool reshape_regions(const Rules& lines, const Marks& marks, Attempt& attempt);

}  // namespace sudoku
