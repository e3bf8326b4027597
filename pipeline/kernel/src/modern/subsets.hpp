// Cells of a unit that have only a candidate or two more than they need.
#pragma once

#include "modern/patterns.hpp"

namespace sudoku::rating {

// No limit at 9x9; above it, the search would double with each further cell.
inline constexpr int kMostSetSymbols = 9;

struct Subset {
  UnitId unit;
  Mask places, symbols;

  int spare() const { return size_of(symbols) - size_of(places); }
};

// Adds those with at least one symbol to spare and at most this many.
inline void add_subsets(Search& search, int unit, int most_spare, std::vector<Subset>& subsets) {
  int steps = 0;
  const auto extend = [&](auto& extend, Subset subset, Mask rest) -> void {
    for (int place : Each(rest)) {
      rest &= ~bit(place);
      ++steps;
      const Subset wider{subset.unit, subset.places | bit(place),
                         subset.symbols | search.position.candidates(unit, place)};
      const int spare = wider.spare();
      if (size_of(wider.symbols) > kMostSetSymbols || spare < 0) continue;
      if (spare > 0 && spare <= most_spare) subsets.push_back(wider);
      if (spare - size_of(rest) <= most_spare) extend(extend, wider, rest);
    }
  };
  extend(extend, {UnitId(unit), 0, 0}, search.position.open_places(unit));
  spend_beside_budget(search, 6 * steps);
}

}  // namespace sudoku::rating
