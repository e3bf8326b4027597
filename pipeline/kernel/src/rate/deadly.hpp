// What unique loops and BUGs share. Each shows that at least one of some cells, the guards,
// holds one of its extra candidates, or the puzzle would not have exactly one solution.
#pragma once

#include "rate/search.hpp"
#include "rate/sets.hpp"

namespace sudoku::rating {

// The customary numbers of the forms. Solvers count the hidden set as a form of type 3.
enum DeadlyForm {
  kOneGuard = 1,
  kOneExtra = 2,
  kNakedSet = 3,
  kLockedGuards = 4,
  kHiddenSet = 5,
  kCrossedGuards = 6
};

// The guards' places in the unit, or nothing unless it holds them all.
inline Mask guard_places(const Layout& layout, int unit, std::span<const Cell> guards) {
  Mask places = 0;
  for (Cell cell : guards) {
    if (!layout.place_in(unit, cell)) return 0;
    places |= layout.place_in(unit, cell);
  }
  return places;
}

// Type 3: guards in one unit act as one cell that holds their extras, and join a naked set.
// Calls found(other places, symbols) for each set of this size.
template <class Found>
void for_each_guard_set(Search& search, int unit, Mask guards, Mask extras, int size, Found found) {
  SetFinder finder(size);
  for (int place : Each(search.position.open_places(unit) & ~guards)) {
    finder.offer(place, search.position.candidates(unit, place));
  }
  search.work.spend(30 + 2 * finder.for_each_completion(extras, size - 1, found));
}

inline Mask candidates_among(const Position& position, int unit, Mask places) {
  Mask symbols = 0;
  for (int place : Each(places)) symbols |= position.candidates(unit, place);
  return symbols;
}

}  // namespace sudoku::rating
