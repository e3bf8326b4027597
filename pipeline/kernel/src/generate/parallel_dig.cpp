// Two kinds of round take turns. Early on nearly every orbit can go, so lane k bets that the k
// before it went. Later most must stay, and one that must stay now must stay for good.
#include "generate/parallel_dig.hpp"

#include <algorithm>

namespace sudoku {

void dig_in_parallel(RecoveryLanes& lanes, const Rules& rules, Logic logic,
                     std::vector<const Orbit*> untried, const Grid& solution, Grid& puzzle) {
  const auto blank = [](Grid& grid, const Orbit& orbit) {
    for (Cell cell : orbit) grid[cell] = 0;
  };
  std::erase_if(untried, [&](const Orbit* orbit) { return !puzzle[orbit->front()]; });
  for (int lane = 0; lane < lanes.count(); ++lane) lanes.set_solution(lane, solution.data());
  std::vector<Mask> candidates(rules.cell_count());
  for (bool betting = true; !untried.empty();) {
    const int count = std::min<int>(untried.size(), lanes.count());
    candidates_of(rules, puzzle.data(), candidates.data());
    for (int k = 0; k < count; ++k) {
      for (Cell cell : *untried[k]) candidates[cell] = rules.all_symbols();
      lanes.offer_all(k, candidates.data());
      lanes.start(k, {logic, *untried[k]});
      if (betting) continue;
      for (Cell cell : *untried[k]) candidates[cell] = bit_of(puzzle[cell]);
    }
    while (lanes.run()) {
    }
    int first_to_stay = 0;
    while (first_to_stay < count && lanes.has_recovered(first_to_stay)) ++first_to_stay;
    for (int k = 0; k < count; ++k) {
      if (betting && k < first_to_stay) blank(puzzle, *untried[k]);
      if (betting ? k <= first_to_stay : !lanes.has_recovered(k)) untried[k] = nullptr;
    }
    std::erase(untried, nullptr);
    betting = !betting || first_to_stay == count;
  }
}

}  // namespace sudoku
