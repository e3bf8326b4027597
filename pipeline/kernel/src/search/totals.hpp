// What the proof of a puzzle with cages reasons from: sets of cells and their totals.
#pragma once

#include "marks/marks.hpp"

namespace sudoku::proof {

struct Total {
  CellList cells;
  int sum;        // Or kNoSum.
  bool distinct;  // Whether no two of the cells can hold the same symbol.
};

// The cages, and then totals that follow from them, which only shorten the search: a run of whole
// units has a known sum, and so has what is left of it without its whole cages.
std::vector<Total> totals_of(const Rules& rules, const Marks& marks);

}  // namespace sudoku::proof
