#pragma once

#include "generate/attempt.hpp"

namespace sudoku {

// Turns each attempt's solution into a killer, by cutting it into cages.
void cut_puzzles(const Rules& rules, const Ladder& ladder, std::span<Attempt* const> attempts);

}  // namespace sudoku
