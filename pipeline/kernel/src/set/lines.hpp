// Lines that wander through a solved board, and share no cell and never cross.
#pragma once

#include <utility>

#include "generate/attempt.hpp"

namespace sudoku {

// The value that a mark on these cells has in a solution, kNoSum if it takes none, or nothing if it
// does not hold. They may be only the first cells of a longer line, which must then be possible.
std::optional<int> value_in(const Grid& solution, const Kind& kind, std::span<const Cell> cells,
                            int length);

class Lines {
 public:
  Lines(const MarkAim& aim, const Grid& solution, Random& random);

  void clear();
  // No later line uses these cells, or crosses a step between them.
  void reserve(std::span<const Cell> cells);
  bool is_free(Cell cell) const { return !is_taken_[cell]; }
  // A line from the cell, on which the mark holds; or none.
  std::vector<Cell> grow(const Kind& kind, Cell first, int length);
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  bool extend(const Kind& kind, int length, int heading);
  // The top left one of the four cells around a diagonal step, or kOff.
  int corner(Cell cell, int way) const;

  const std::vector<std::array<int, 8>>& around_;
  const Grid& solution_;
  Random& random_;
  std::vector<uint8_t> is_taken_, is_crossed_;
  std::vector<Cell> line_;
  int steps_left_;
  uint64_t work_ = 0;
};

}  // namespace sudoku
