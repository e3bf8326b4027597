// Two kinds of round take turns. Early on nearly every orbit can go, so lane k bets that the k
// before it went. Later most must stay, and one that must stay now must stay for good.
#include "generate/parallel_dig.hpp"

#include <algorithm>

#include "dig/task.hpp"

namespace sudoku {
namespace {

Task try_without(Lane& lane, Logic logic, const Grid& puzzle, const Orbit& orbit, char& can_go) {
  lane.offer_clues(puzzle.data());
  const Trial trial{.logic = logic, .goals = orbit};
  const Ending ending = co_await lane.run(trial);
  can_go = ending == Ending::kSolved;
  co_return true;
}

void blank(Grid& puzzle, const Orbit& orbit) {
  for (Cell cell : orbit) puzzle[cell] = 0;
}

}  // namespace

void dig_in_parallel(Lanes& lanes, Logic logic, std::vector<const Orbit*> untried, Grid& puzzle) {
  std::erase_if(untried, [&](const Orbit* orbit) { return !puzzle[orbit->front()]; });
  for (bool betting = true; !untried.empty();) {
    const size_t count = std::min<size_t>(untried.size(), lanes.count());
    std::vector<char> can_go(count);
    Grid tried = puzzle;
    run_in_lanes(lanes, count, [&](Lane& lane, size_t k) {
      if (!betting) tried = puzzle;
      blank(tried, *untried[k]);
      return try_without(lane, logic, tried, *untried[k], can_go[k]);
    });
    const size_t first_to_stay = std::ranges::find(can_go, false) - can_go.begin();
    for (size_t k = 0; k < count; ++k) {
      if (betting && k < first_to_stay) blank(puzzle, *untried[k]);
      if (betting ? k <= first_to_stay : !can_go[k]) untried[k] = nullptr;
    }
    std::erase(untried, nullptr);
    betting = !betting || first_to_stay == count;
  }
}

}  // namespace sudoku
