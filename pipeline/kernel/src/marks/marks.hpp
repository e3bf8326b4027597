// The constraints that are drawn on one puzzle, as the kernel sees them.
#pragma once

#include <algorithm>

#include "rules.hpp"

namespace sudoku {

inline constexpr int kMaxCagedSize = 16;
inline constexpr int kNoSum = -1;

// No more cells than a unit has, with no trip to the heap.
class CellList {
 public:
  int size() const { return count_; }
  bool empty() const { return !count_; }
  const Cell* begin() const { return cells_.data(); }
  const Cell* end() const { return cells_.data() + count_; }
  Cell operator[](int place) const { return cells_[place]; }
  bool has(Cell cell) const { return std::find(begin(), end(), cell) != end(); }

  void push_back(Cell cell) { cells_[count_++] = cell; }
  void push_back_if(Cell cell, bool wanted) { cells_[count_] = cell, count_ += wanted; }
  void clear() { count_ = 0; }
  void sort() { std::sort(cells_.data(), cells_.data() + count_); }
  bool operator==(const CellList& other) const { return std::ranges::equal(*this, other); }

 private:
  uint16_t count_ = 0;
  std::array<Cell, kMaxSize + 1> cells_;
};

// Different symbols, which add up to the sum if there is one. Cages may overlap or leave cells out.
struct Cage {
  static constexpr int kCode = 1;  // As in pipeline/sudoku/marks.

  CellList cells;
  int sum = kNoSum;
};

struct Marks {
  bool empty() const { return cages.empty(); }
  // Whether exchanging two symbols throughout a grid could break one.
  bool read_values() const {
    return std::ranges::any_of(cages, [](const Cage& cage) { return cage.sum != kNoSum; });
  }

  std::vector<Cage> cages;
};

}  // namespace sudoku
