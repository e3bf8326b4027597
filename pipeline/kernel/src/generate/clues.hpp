#pragma once

#include <optional>

#include "generate/attempt.hpp"

namespace sudoku {

// The clues that a puzzle with marks starts from: the aim's pattern, or else a number from the
// lower end of its range. Nothing if the symmetry seems not to allow that.
inline std::optional<std::vector<Cell>> demanded_clues(const Aim& aim, Random& random) {
  if (!aim.pattern.empty() || !aim.min_clues) return aim.pattern;
  std::vector<const Orbit*> order;
  int cell_count = 0;
  for (const Orbit& orbit : aim.orbits) order.push_back(&orbit), cell_count += orbit.size();
  const int spread = std::min(aim.max_clues - aim.min_clues, cell_count / 8);
  for (int tries = 0; tries < 100; ++tries) {
    const size_t wanted = aim.min_clues + random.below(spread + 1);
    random.shuffle(order);
    std::vector<Cell> cells;
    for (const Orbit* orbit : order) {
      if (cells.size() + orbit->size() <= wanted)
        cells.insert(cells.end(), orbit->begin(), orbit->end());
    }
    if (std::ssize(cells) >= aim.min_clues) return cells;
  }
  return {};
}

}  // namespace sudoku
