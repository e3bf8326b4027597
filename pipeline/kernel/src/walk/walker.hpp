#pragma once

#include "generate/generate.hpp"

namespace sudoku {

// Turns each attempt's solution into a puzzle, and walks from that to one that meets the aim.
void walk_to_puzzles(const Level& level, const Order& order, const Rules& rules,
                     std::span<Attempt* const> attempts);

}  // namespace sudoku
