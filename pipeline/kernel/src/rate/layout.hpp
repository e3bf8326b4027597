// Which cells and units of a variant see each other.
#pragma once

#include "rate/bits.hpp"

namespace sudoku::rating {

class Layout {
 public:
  explicit Layout(const Rules& rules);

  const Rules& rules() const { return rules_; }
  int size() const { return size_; }
  int cell_count() const { return cell_count_; }
  int unit_count() const { return unit_count_; }
  Cell cell(int unit, int place) const { return cells_[unit * size_ + place]; }

  // A cell's units with its boxes first, the order in which the scale breaks ties.
  std::span<const Seat> seats(int cell) const {
    return {seats_.data() + first_seat_[cell], seats_.data() + first_seat_[cell + 1]};
  }
  Seat row_seat(int cell) const { return row_seats_[cell]; }

  // The places of `unit` that also lie in `other`.
  Mask shared(int unit, int other) const { return shared_[other * unit_count_ + unit]; }
  // The places of `unit` that share a unit with `cell`; the cell's own place is among them.
  Mask seen_from(int cell, int unit) const { return seen_[cell * unit_count_ + unit]; }
  bool sees(int cell, int other) const {
    const Seat seat = row_seat(other);
    return cell != other && has(seen_from(cell, seat.unit), seat.place);
  }
  // The cell's place in the unit as a mask, which is empty if it lies elsewhere.
  Mask place_in(int unit, int cell) const {
    for (Seat seat : seats(cell)) {
      if (seat.unit == unit) return bit(seat.place);
    }
    return 0;
  }

 private:
  const Rules& rules_;
  int size_, cell_count_, unit_count_;
  std::vector<Cell> cells_;
  std::vector<Seat> seats_, row_seats_;
  std::vector<uint16_t> first_seat_;
  std::vector<Mask> shared_, seen_;
};

}  // namespace sudoku::rating
