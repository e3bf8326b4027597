#pragma once

#include "marks/marks.hpp"

namespace sudoku {

// A hash that is equal for isomorphic puzzles. It must never change: banks store it.
uint64_t fingerprint(const Rules& rules, const Symbol* puzzle, const Marks& marks);

}  // namespace sudoku
