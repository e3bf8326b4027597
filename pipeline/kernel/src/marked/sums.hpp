// Sets of different symbols with a given sum, at any size of grid.
#pragma once

#include "marked/web.hpp"

namespace sudoku::marked {

inline int least_of(Mask symbols) { return first_of(symbols) + 1; }
inline int most_of(Mask symbols) { return std::bit_width(symbols); }

// Calls visit(set) for each way in which so many of the symbols make the sum.
template <class Visit>
void for_each_set(Mask symbols, int count, int sum, const Visit& visit, Mask chosen = 0) {
  if (count <= 1) {
    if (count ? 0 < sum && sum <= kMaxSize && has(symbols, sum - 1) : !sum) {
      visit(chosen | (count ? bit(sum - 1) : 0));
    }
    return;
  }
  while (symbols && count * least_of(symbols) + count * (count - 1) / 2 <= sum) {
    const Mask next = symbols & -symbols;
    symbols ^= next;
    if (sum - least_of(next) > (count - 1) * most_of(symbols)) continue;
    for_each_set(symbols, count - 1, sum - least_of(next), visit, chosen | next);
  }
}

// Cells keep what they hold in some way to place the lowest and the highest symbol. Combinations
// for the filling are tried once there is only one such way, or for each if `thorough`.
bool keep_sandwich(std::span<Mask> held, int sum, bool thorough);

}  // namespace sudoku::marked
