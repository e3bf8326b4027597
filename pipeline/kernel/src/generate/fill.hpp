#pragma once

#include "generate/generate.hpp"

namespace sudoku {

// Finds each attempt a fresh solution by random search, or leaves it without one. The rules are the
// order's for filling, with any regions.
void fill_grids(const Level& level, const Order& order, const Rules& rules,
                std::span<Attempt* const> attempts);

}  // namespace sudoku
