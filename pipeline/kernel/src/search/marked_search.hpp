// The search that proves a puzzle with marks. Cages differ in shape from puzzle to puzzle, so it
// takes one at a time and uses no lanes.
#pragma once

#include "marks/marks.hpp"
#include "search/search.hpp"

namespace sudoku {

// The job holds one puzzle.
void search_marked(const Rules& rules, const Marks& marks, const SearchJob& job);

// The number of solutions, up to two; or -1 if so many guesses do not settle that.
int count_marked(const Rules& rules, const Marks& marks, const Symbol* clues, int guesses);

}  // namespace sudoku
