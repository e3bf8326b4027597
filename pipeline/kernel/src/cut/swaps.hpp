// The commonest second solution of a killer, found without solving: two symbols change places in
// some cells, and every unit and cage among them has both.
#pragma once

#include <optional>

#include "generate/attempt.hpp"

namespace sudoku {

class Swaps {
 public:
  Swaps(const Rules& rules, const Grid& solution)
      : rules_(rules),
        solution_(solution),
        where_(rules.unit_count()),
        cage_of_(solution.size()),
        caged_with_(solution.size()) {
    for (Cell cell = 0; cell < solution.size(); ++cell) {
      for (Seat seat : rules.seats(cell)) where_[seat.unit][solution[cell] - 1] = cell;
    }
  }

  // A cell of such a swap, if there is a small one. The cages tile the board.
  std::optional<Cell> find(std::span<const Cage> cages, const Grid& clues) {
    for (const Cage& cage : cages) {
      Mask symbols = 0;
      for (Cell cell : cage.cells) symbols |= bit_of(solution_[cell]);
      for (Cell cell : cage.cells) {
        cage_of_[cell] = &cage;
        caged_with_[cell] = clues[cell] ? 0 : symbols;
      }
    }
    for (const Cage& cage : cages) {
      for (int a = 1; a < cage.cells.size(); ++a) {
        for (int b = 0; b < a; ++b) {
          if (can_swap(cage.cells[a], solution_[cage.cells[b]])) return cage.cells[a];
        }
      }
    }
    return {};
  }

 private:
  bool can_swap(Cell first, Symbol other) const {
    const Mask both = bit_of(solution_[first]) | bit_of(other);
    CellList cells;
    cells.push_back(first);
    for (int next = 0; next < cells.size(); ++next) {
      const Cell cell = cells[next];
      const int wanted = std::countr_zero(both ^ bit_of(solution_[cell]));
      Mask held = caged_with_[cell];
      for (Seat seat : rules_.seats(cell)) held &= caged_with_[where_[seat.unit][wanted]];
      if (both & ~held) return false;
      const auto take = [&](Cell partner) {
        cells.push_back_if(partner, cells.size() < kMaxSize && !cells.has(partner));
      };
      for (Seat seat : rules_.seats(cell)) take(where_[seat.unit][wanted]);
      for (Cell mate : cage_of_[cell]->cells) {
        if (solution_[mate] == wanted + 1) take(mate);
      }
    }
    return cells.size() < kMaxSize;
  }

  const Rules& rules_;
  const Grid& solution_;
  std::vector<std::array<Cell, kMaxCagedSize>> where_;  // Each symbol is in each unit.
  std::vector<const Cage*> cage_of_;
  std::vector<Mask> caged_with_;  // The symbols of a cell's cage; none for a clue.
};

}  // namespace sudoku
