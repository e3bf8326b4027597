#pragma once

#include "generate/generate.hpp"

namespace sudoku {

// Turns each attempt's solution into a puzzle with marks or bans.
void set_puzzles(const Order& order, const Rules& rules, std::span<Attempt* const> attempts);

}  // namespace sudoku
