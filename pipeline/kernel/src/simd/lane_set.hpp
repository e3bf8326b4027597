#pragma once

#include <bit>
#include <cstdint>

namespace sudoku {

using LaneSet = uint32_t;  // A bit for each lane.

inline LaneSet with_lane(LaneSet lanes, int lane, bool is_member) {
  return (lanes & ~(LaneSet{1} << lane)) | LaneSet{is_member} << lane;
}

// The lanes of a set, for a range-based loop.
struct each_lane {
  explicit each_lane(LaneSet lanes) : left(lanes) {}
  each_lane begin() const { return *this; }
  LaneSet end() const { return 0; }
  bool operator!=(LaneSet other) const { return left != other; }
  int operator*() const { return std::countr_zero(left); }
  void operator++() { left &= left - 1; }
  LaneSet left;
};

}  // namespace sudoku
