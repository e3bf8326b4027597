// A search for one small puzzle, which would leave all but one of the lanes idle.
#pragma once

#include "search/search.hpp"

namespace sudoku {

inline constexpr int kMostLoneCells = 128, kMostLoneUnits = 64;

inline bool fits_lone_search(const Rules& rules) {
  return rules.cell_count() <= kMostLoneCells && rules.unit_count() <= kMostLoneUnits;
}

// The job has one puzzle.
void search_alone(const Rules& rules, const SearchJob& job);

}  // namespace sudoku
