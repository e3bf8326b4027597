#pragma once

#include "generate/attempt.hpp"
#include "simd/level.hpp"

namespace sudoku {

struct Order {
  const Rules& rules;
  const Rules& fill_rules;  // The same, and any units that they imply.
  const Legend& legend;
  const std::vector<Mark>& fixed_marks;
  bool jigsaw;
  const Ladder& ladder;
  const Aim& aim;
  uint64_t key;  // The recipe's hash.

  // What a grid must obey before any marks are laid on it: the fixed ones, and bans that none lift.
  Marks standing_marks() const;
};

// Attempts `first` to `first + count - 1`. Each depends on the order and its own number alone.
std::vector<Attempt> generate(const Level& level, const Order& order, uint64_t first, size_t count);

}  // namespace sudoku
