// What cages need to know of the rules: which cells touch, and which share a unit.
#pragma once

#include "cages/parts.hpp"

namespace sudoku::cages {

class Chart {
 public:
  explicit Chart(const Rules& rules);

  const Rules& rules() const { return rules_; }
  const CellList& neighbours(Cell cell) const { return neighbours_[cell]; }
  bool lies_in(UnitId unit, Cell cell) const { return lies_in_[cell * rules_.unit_count() + unit]; }
  bool share_a_unit(Cell a, Cell b) const {
    bool shared = false;
    for (Seat seat : rules_.seats(a)) shared |= lies_in(seat.unit, b);
    return shared;
  }

  // Calls visit(unit, symbols) where these cells have all their places for the symbols in a unit.
  template <class Visit>
  void for_each_lock(const CellList& cells, Mask symbols, Options options, Visit visit) const {
    for (Cell first : cells) {
      const Mask own = symbols & options[first];
      if (!own) continue;
      symbols &= ~own;
      for (Seat seat : rules_.seats(first)) {
        Mask locked = own;
        for (Cell cell : cells) locked &= lies_in(seat.unit, cell) ? locked : ~options[cell];
        if (locked) visit(seat.unit, locked);
      }
    }
  }

 private:
  const Rules& rules_;
  std::vector<CellList> neighbours_;
  std::vector<uint8_t> lies_in_;
};

}  // namespace sudoku::cages
