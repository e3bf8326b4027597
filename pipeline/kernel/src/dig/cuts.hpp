// Units cut into the pieces that they share with others, so that a search for locked candidates
// reads each cell once for each cut, not once for each crossing. A box is cut by rows and by
// columns.
#pragma once

#include "rules.hpp"

namespace sudoku {

struct Piece {
  int length;
  int twin;  // The same cells in the other unit's cut. With no other unit, one past the last piece.
};

// Cut after cut. Each has disjoint pieces that cover one unit.
struct Cuts {
  Cuts() = default;
  explicit Cuts(const Rules& rules);

  std::vector<int> piece_counts;
  std::vector<Piece> pieces;
  std::vector<Cell> cells;
};

}  // namespace sudoku
