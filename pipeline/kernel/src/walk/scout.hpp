// What a walk asks about the puzzles around it. The answers, and the work that they are said to
// cost, are the same at every vector level.
#pragma once

#include <algorithm>
#include <cstring>

#include "random.hpp"
#include "rules.hpp"

namespace sudoku {

using Orbit = std::vector<Cell>;  // Cells that the symmetry makes clues or blanks together.
using Grid = std::vector<Symbol>;

inline uint64_t hash_of(const Grid& grid) {
  uint64_t hash = 0;
  size_t at = 0;
  for (uint64_t word; at + sizeof word <= grid.size(); at += sizeof word) {
    std::memcpy(&word, &grid[at], sizeof word);
    hash = mix(hash + word + 1);
  }
  for (; at < grid.size(); ++at) hash = mix(hash + grid[at] + 1);
  return hash;
}

// An orbit of clues that makes a puzzle unique, and the solution that it then has.
struct Completion {
  const Orbit* orbit;
  Grid solution;
};

// All clues that it is given must have a solution.
class Scout {
 public:
  static constexpr int kLargestSize = 15, kMostUnits = 64, kLargestOrbit = 4;

  virtual ~Scout() = default;

  // 0 if it is proved that these blank cells must be as in the solution. Otherwise the number of
  // candidates that singles leave open.
  virtual int slack(const Grid& clues, const Grid& solution, std::span<const Cell> cells) = 0;
  // Whether a solution is found that differs in this blank cell.
  virtual bool has_other_solution(const Grid& clues, const Grid& solution, Cell cell) = 0;
  // Each way to fill one blank orbit that is proved to leave just one solution.
  virtual std::vector<Completion> completions(const Grid& clues) = 0;
  // How well a unique puzzle stands up to trial and error. In each round, every candidate is tried
  // for so many waves of singles, and goes if the board breaks. The candidates that are left at the
  // start and after each round are added up.
  virtual int resistance(const Grid& clues, const Grid& solution, std::span<const int> depths) = 0;

  // Steps so far, scaled to about a nanosecond each.
  virtual uint64_t work() const = 0;
};

}  // namespace sudoku
