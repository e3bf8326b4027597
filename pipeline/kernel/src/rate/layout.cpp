#include "rate/layout.hpp"

namespace sudoku::rating {

Layout::Layout(const Rules& rules)
    : rules_(rules),
      size_(rules.size()),
      cell_count_(rules.cell_count()),
      unit_count_(rules.unit_count()),
      shared_(unit_count_ * unit_count_),
      seen_(cell_count() * unit_count_) {
  cells_.reserve(unit_count_ * size_);
  seats_.reserve(unit_count_ * size_);
  for (const Unit& unit : rules.units()) {
    cells_.insert(cells_.end(), unit.cells.begin(), unit.cells.end());
  }
  first_seat_.push_back(0);
  for (int cell = 0; cell < cell_count(); ++cell) {
    row_seats_.push_back(rules.seats(cell).front());
    for (bool boxes : {true, false}) {
      for (Seat seat : rules.seats(cell)) {
        if (rules.units()[seat.unit].is_box == boxes) seats_.push_back(seat);
      }
    }
    first_seat_.push_back(seats_.size());
    for (Seat seat : seats(cell)) {
      for (Seat other : seats(cell))
        shared_[other.unit * unit_count_ + seat.unit] |= bit(seat.place);
    }
  }
  const int units = unit_count_;
  for (int cell = 0; cell < cell_count(); ++cell) {
    Mask* seen = &seen_[cell * units];
    for (Seat seat : seats(cell)) {
      const Mask* shared = &shared_[seat.unit * units];
      for (int unit = 0; unit < units; ++unit) seen[unit] |= shared[unit];
    }
  }
}

}  // namespace sudoku::rating
