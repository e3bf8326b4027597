// What a mark with no table leaves to its cells, as the proof reasons.
#pragma once

#include <bit>

#include "marks/marks.hpp"

namespace sudoku::proof {

inline bool is_single(Mask symbols) { return !(symbols & (symbols - 1)); }
inline int lowest(Mask symbols) { return std::countr_zero(symbols) + 1; }
inline int highest(Mask symbols) { return std::bit_width(symbols); }

// The symbols from one value to another; either may lie out of range.
inline Mask between(int least, int most) {
  return ((Mask{1} << std::clamp(most, 0, kMaxSize)) - 1) & ~Mask{0}
                                                                << std::clamp(least - 1, 0, 31);
}

// `open` has the candidates of each of its cells, of which none is empty. Some are, afterwards, if
// the mark cannot hold.
void narrow(const Mark& mark, std::span<Mask> open);

}  // namespace sudoku::proof
