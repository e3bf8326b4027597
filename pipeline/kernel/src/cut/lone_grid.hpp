// One square of a board, taken on its own: with its clues, and the units and cages that lie on it.
#pragma once

#include "generate/attempt.hpp"

namespace sudoku {

class LoneGrid {
 public:
  LoneGrid(const Rules& board, const Square& square);

  const std::vector<Cell>& cells() const { return cells_; }
  // Those that also lie on another square.
  const std::vector<Cell>& shared_cells() const { return shared_; }
  // False once two solutions are found.
  // It is asked again and again about much the same puzzle, and remembers its last answer.
  bool may_be_unique(const Grid& clues, std::span<const Cage> cages, uint64_t& work);
  int cage_count() const { return cage_count_; }  // In that puzzle.

 private:
  static constexpr Cell kOff = 0xFFFF;

  Rules own_rules(const Rules& board, const Square& square);

  std::vector<Cell> cells_, shared_, numbers_;  // The last has each board cell's place in `cells_`.
  Rules rules_;
  uint64_t last_puzzle_ = 0;
  int cage_count_ = 0;
  bool last_answer_ = false;
};

}  // namespace sudoku
