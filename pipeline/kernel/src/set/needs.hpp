// Whether a puzzle needs its rules.
#pragma once

#include "generate/attempt.hpp"

namespace sudoku {

// Whether the units and clues alone are shown to have a second solution.
bool has_other_plain_solution(const Rules& rules, const Grid& clues, const Grid& solution,
                              uint64_t& work);

}  // namespace sudoku
